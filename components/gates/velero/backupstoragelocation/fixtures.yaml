version: 1
object:
  spec: {provider: aws, objectStorage: {bucket: backups}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the bucket is late, status: {phase: Unavailable}}
      - {state: healthy, verdict: Current, status: {phase: Available}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: there is no generation, spec: {objectStorage: {bucket: other}}}
      - {state: degraded, verdict: InProgress, status: {phase: Unavailable}}
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a location cannot be paused
