version: 1
object:
  spec: {gateway: {port: 80, instances: 1}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: also while the cluster is not ready, status: {phase: Progressing}}
      - {state: retrying, verdict: InProgress, status: {phase: Failure}}
      - {state: starting, verdict: InProgress, status: {phase: Progressing}}
      - {state: healthy, verdict: Current, status: {phase: Ready, observedGeneration: 1}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {gateway: {instances: 2}}}
      - {state: rolling, verdict: InProgress, status: {phase: Progressing}}
      - {state: healthy, verdict: Current, status: {phase: Ready, observedGeneration: 2}}
      - {state: degraded, verdict: InProgress, note: a later pass cannot reach Ceph, status: {phase: Failure}}

  - name: v1.10
    steps:
      - {state: starting, verdict: InProgress, status: {phase: Progressing, observedGeneration: 1}}
      - {state: healthy, verdict: Current, status: {phase: Connected}}
absent:
  paused: a CephObjectStore cannot be paused
