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
      - state: starting
        verdict: InProgress
        note: the pass ends well with or without an OSD
        status: {phase: Ready, state: Created, message: Cluster created successfully, observedGeneration: 1}
        conditions: [Ready=True/ClusterCreated, -Progressing]
      - {state: starting, verdict: InProgress, note: there is no OSD, status: {ceph: {health: HEALTH_WARN, capacity: {}}}}
      - {state: healthy, verdict: Current, status: {ceph: {health: HEALTH_OK, capacity: {bytesTotal: 6000000000000}}}}

  - name: up-to-1.18.4
    steps:
      - state: starting
        verdict: InProgress
        note: the health poll writes the phase while OSDs are still being set up
        status: {phase: Ready, state: Created, ceph: {health: HEALTH_WARN, capacity: {bytesTotal: 2000000000000}}}
        conditions: [Progressing=True/ClusterProgressing, Ready=True/ClusterCreated]
      - {state: retrying, verdict: InProgress, note: it does so after a failed pass too, conditions: [Progressing=False/ClusterProgressing]}
      - {state: healthy, verdict: Current, status: {observedGeneration: 1}, conditions: [-Progressing]}
      - {state: healthy, verdict: Current, note: before 1.5 there is no capacity, status: {ceph: {capacity: null}}}

  - name: no-health-poll
    steps:
      - state: healthy
        verdict: Current
        spec: {healthCheck: {daemonHealth: {status: {disabled: true}}}}
        status: {phase: Ready, state: Created, observedGeneration: 1}
        conditions: [Ready=True/ClusterCreated]
      - {state: deleting, verdict: InProgress, status: {phase: Deleting, state: Deleting}, conditions: [Deleting=True/ClusterDeleting]}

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
        status: {phase: Connected, state: Connected, ceph: {health: HEALTH_OK, capacity: {bytesTotal: 6000000000000}}}
        conditions: [Connected=True/ClusterConnected, -Connecting]
absent:
  paused: a CephCluster cannot be paused
