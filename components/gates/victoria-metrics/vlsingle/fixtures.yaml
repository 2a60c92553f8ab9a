version: 1
object:
  spec: {retentionPeriod: 7d}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {updateStatus: expanding, observedGeneration: 1}}
      - state: retrying
        verdict: InProgress
        note: a Secret that it mounts comes late
        status: {updateStatus: failed, reason: 'secrets "credentials" not found'}
      - {state: starting, verdict: InProgress, status: {updateStatus: expanding, reason: null}}
      - {state: healthy, verdict: Current, status: {updateStatus: operational}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {retentionPeriod: 30d}}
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
        limit: the status is that of a running VLSingle
        spec: {replicaCount: 0}
        status: {observedGeneration: 2}

  - name: recorded
    recorded: {operator: VictoriaMetrics operator v0.74.1, standIns: [the kubelet and its pods]}
    steps:
      - {state: no-status, verdict: Unknown, note: it is created, spec: {retentionPeriod: null}}
      - {state: first-status, verdict: InProgress, status: {observedGeneration: 1, updateStatus: expanding}}
      - {state: healthy, verdict: Current, status: {updateStatus: operational}}
      - {state: edit-unseen, verdict: InProgress, note: an argument is added, metadata: {generation: 2}}
      - {state: rolling, verdict: InProgress, status: {observedGeneration: 2, updateStatus: expanding}}
      - {state: healthy, verdict: Current, status: {updateStatus: operational}}
      - {state: edit-unseen, verdict: InProgress, note: an edit names an image that crashes, metadata: {generation: 3}}
      - {state: rolling, verdict: InProgress, status: {observedGeneration: 3, updateStatus: expanding}}
      - {state: retrying, verdict: InProgress, status: {updateStatus: failed}}
      - {state: edit-unseen, verdict: InProgress, note: the edit is undone, metadata: {generation: 4}}
      - {state: rolling, verdict: InProgress, status: {observedGeneration: 4, updateStatus: expanding}}
      - {state: healthy, verdict: Current, status: {updateStatus: operational}}
      - {state: paused, verdict: InProgress, note: it is paused, spec: {paused: true}}
      - {state: paused, verdict: InProgress, status: {observedGeneration: 5, updateStatus: paused}}
