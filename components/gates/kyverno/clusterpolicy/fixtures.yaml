version: 1
object:
  spec: {background: true}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {validatingadmissionpolicy: {generated: false}}}
      - {state: starting, verdict: InProgress, conditions: [Ready=False/Failed]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/Succeeded]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: there is no generation, spec: {background: false}}
      - {state: degraded, verdict: InProgress, note: the webhook is being rebuilt, conditions: [Ready=False/Failed]}
absent:
  rolling: an edit leaves Ready as it was
  paused: a policy cannot be paused
