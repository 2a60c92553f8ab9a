version: 1
object:
  spec: {failureDomain: host, replicated: {size: 3}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: also while the cluster is not ready, status: {phase: Progressing}}
      - {state: retrying, verdict: InProgress, status: {phase: Failure}}
      - {state: starting, verdict: InProgress, status: {phase: Progressing, observedGeneration: 1}, note: mirroring is still being set up}
      - {state: healthy, verdict: Current, status: {phase: Ready, observedGeneration: 1}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {compressionMode: passive}}
      - {state: rolling, verdict: InProgress, status: {phase: Progressing, observedGeneration: 2}}
      - {state: healthy, verdict: Current, status: {phase: Ready, observedGeneration: 2}}
      - {state: degraded, verdict: InProgress, note: a later pass cannot reach Ceph, status: {phase: Failure}}
absent:
  paused: a CephBlockPool cannot be paused
