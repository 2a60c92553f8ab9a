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

  - name: recorded
    recorded: {operator: VictoriaMetrics operator v0.74.1, standIns: [the kubelet and its pods]}
    steps:
      - state: no-status
        verdict: Unknown
        note: it is created
        spec: {retentionPeriod: null, vminsert: null, vmselect: null, vmstorage: null}
      - {state: first-status, verdict: InProgress, status: {observedGeneration: 1, updateStatus: expanding}}
      - {state: healthy, verdict: Current, status: {updateStatus: operational}}
      - {state: edit-unseen, verdict: InProgress, note: an argument is added, metadata: {generation: 2}}
      - {state: rolling, verdict: InProgress, status: {observedGeneration: 2, updateStatus: expanding}}
      - {state: healthy, verdict: Current, status: {updateStatus: operational}}
      - {state: edit-unseen, verdict: InProgress, note: an edit names an image that crashes, metadata: {generation: 3}}
      - {state: rolling, verdict: InProgress, status: {observedGeneration: 3, updateStatus: expanding}}
      - state: rolling
        verdict: Current
        limit: the operator counts the old pod as ready and the new one as updated
        status: {updateStatus: operational}
      - {state: edit-unseen, verdict: InProgress, note: the edit is undone, metadata: {generation: 4}}
      - {state: rolling, verdict: InProgress, status: {observedGeneration: 4, updateStatus: expanding}}
      - {state: healthy, verdict: Current, status: {updateStatus: operational}}
      - {state: paused, verdict: InProgress, note: it is paused, spec: {paused: true}}
      - {state: paused, verdict: InProgress, status: {observedGeneration: 5, updateStatus: paused}}
