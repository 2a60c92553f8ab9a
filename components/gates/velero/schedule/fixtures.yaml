version: 1
object:
  spec: {schedule: "0 3 * * *"}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: healthy, verdict: Current, status: {phase: Enabled}}

  - name: bad-edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: there is no generation, spec: {schedule: "0 25 * * *"}}
      - {state: degraded, verdict: InProgress, status: {phase: FailedValidation, validationErrors: [invalid schedule]}}

  - name: invalid
    steps:
      - {state: first-status, verdict: InProgress, spec: {schedule: nightly}, status: {phase: FailedValidation}}

  - name: created-paused
    steps:
      - {state: no-status, verdict: Unknown, note: Velero does not look at it, spec: {paused: true}}

  - name: pause
    from: create
    steps:
      - {state: paused, verdict: Current, limit: the status is left as it is, spec: {paused: true}}
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
