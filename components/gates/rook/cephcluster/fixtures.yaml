version: 1
object:
  spec: {cephVersion: {image: "quay.io/ceph/ceph:v19.2.2"}, mon: {count: 3}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        status: {phase: Progressing, state: Creating, message: Detecting Ceph version}
        conditions: [Progressing=True/ClusterProgressing]
      - {state: retrying, verdict: InProgress, status: {state: Error}, conditions: [Progressing=False/ClusterProgressing]}
      - state: starting
        verdict: InProgress
        status: {state: Creating, message: Configuring Ceph OSDs}
        conditions: [Progressing=True/ClusterProgressing]
      - state: healthy
        verdict: Current
        status: {phase: Ready, state: Created, message: Cluster created successfully, observedGeneration: 1}
        conditions: [Ready=True/ClusterCreated, -Progressing]
      - {state: healthy, verdict: Current, status: {ceph: {health: HEALTH_OK}}}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {cephVersion: {image: "quay.io/ceph/ceph:v19.2.3"}}}
      - {state: rolling, verdict: InProgress, status: {phase: Progressing, state: Creating}, conditions: [Progressing=True/ClusterProgressing]}
      - {state: healthy, verdict: Current, status: {phase: Ready, state: Created, observedGeneration: 2}, conditions: [-Progressing]}

  - name: new-operator
    from: create
    steps:
      - state: rolling
        verdict: InProgress
        note: the daemons restart at the same generation, with Ready still true
        status: {phase: Progressing, state: Creating}
        conditions: [Progressing=True/ClusterProgressing]

  - name: lose-disks
    from: create
    steps:
      - {state: degraded, verdict: Current, note: still serving, status: {ceph: {health: HEALTH_WARN}}}
      - {state: degraded, verdict: InProgress, status: {ceph: {health: HEALTH_ERR}}}

  - name: external
    steps:
      - state: starting
        verdict: InProgress
        spec: {external: {enable: true}}
        status: {phase: Connecting, state: Connecting}
        conditions: [Connecting=True/ClusterConnecting]
      - state: healthy
        verdict: Current
        status: {phase: Connected, state: Connected}
        conditions: [Connected=True/ClusterConnected, -Connecting]
absent:
  paused: a CephCluster cannot be paused
