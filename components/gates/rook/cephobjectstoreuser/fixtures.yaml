version: 1
object:
  spec: {store: objects, displayName: Shop}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the first write is empty, status: {}}
      - {state: starting, verdict: InProgress, note: the gateway does not answer yet, status: {phase: ReconcileFailed}}
      - state: healthy
        verdict: Current
        status: {phase: Ready, observedGeneration: 1, info: {secretName: rook-ceph-object-user-objects-example}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {quotas: {maxBuckets: 5}}}
      - {state: healthy, verdict: Current, status: {observedGeneration: 2}}
      - {state: degraded, verdict: InProgress, status: {phase: ReconcileFailed}}
absent:
  rolling: a pass writes its status once, at the end
  paused: a user cannot be paused
