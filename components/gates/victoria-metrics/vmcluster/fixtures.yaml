version: 1
object:
  spec: {retentionPeriod: "1", vmstorage: {replicaCount: 2}, vmselect: {replicaCount: 2}, vminsert: {replicaCount: 2}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {updateStatus: expanding, observedGeneration: 1}}
      - state: retrying
        verdict: InProgress
        note: the StatefulSet is slow to make its pods
        status: {updateStatus: failed, reason: 'actual pod count: 1 less than needed: 2'}
      - {state: starting, verdict: InProgress, status: {updateStatus: expanding, reason: null}}
      - {state: healthy, verdict: Current, status: {updateStatus: operational}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {vmstorage: {replicaCount: 3}}}
      - {state: rolling, verdict: InProgress, status: {updateStatus: expanding, observedGeneration: 2}}
      - {state: healthy, verdict: Current, status: {updateStatus: operational}}

  - name: crash
    from: create
    steps:
      - {state: degraded, verdict: InProgress, status: {updateStatus: failed, reason: pod has crashed containers}}
      - {state: healthy, verdict: Current, note: it recovers with no edit, status: {updateStatus: operational, reason: null}}

  - name: pause
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {paused: true}, status: {updateStatus: paused, observedGeneration: 2}}

  - name: scale-to-zero
    from: create
    steps:
      - state: paused
        verdict: Current
        limit: the status is that of a running VMCluster
        spec: {vmstorage: {replicaCount: 0}}
        status: {observedGeneration: 2}

  - name: up-to-v0.49
    steps:
      - {state: starting, verdict: InProgress, status: {clusterStatus: expanding}}
      - {state: healthy, verdict: Current, status: {clusterStatus: operational}}
