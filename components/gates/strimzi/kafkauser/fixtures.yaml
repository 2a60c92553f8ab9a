version: 1
object:
  spec: {authentication: {type: scram-sha-512}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until the user operator runs}
      - {state: first-status, verdict: InProgress, status: {observedGeneration: 1}, conditions: [NotReady=True/ExecutionException]}
      - {state: healthy, verdict: Current, status: {username: example, secret: example}, conditions: [-NotReady, Ready=True]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {quotas: {producerByteRate: 1048576}}}
      - {state: healthy, verdict: Current, status: {observedGeneration: 2}}
      - {state: degraded, verdict: InProgress, conditions: [-Ready, NotReady=True/ExecutionException]}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {strimzi.io/pause-reconciliation: "true"}}
        conditions: [-Ready, ReconciliationPaused=True]
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
