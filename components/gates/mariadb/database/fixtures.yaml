version: 1
object:
  spec: {mariaDbRef: {name: db}, characterSet: utf8mb4}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until the server's pods are ready}
      - {state: first-status, verdict: InProgress, note: the server refuses the connection, conditions: [Ready=False/Failed]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/Created]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: there is no generation, spec: {retryInterval: 10s}}
      - {state: degraded, verdict: InProgress, conditions: [Ready=False/Failed]}
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a Database cannot be paused
