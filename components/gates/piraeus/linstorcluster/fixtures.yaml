version: 1
object:
  spec: {}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        note: the LINSTOR controller does not answer yet
        conditions: &unreachable [Applied=True/AsExpected, Available=False/Error, Configured=Unknown/Unknown]
      - state: starting
        verdict: InProgress
        note: all three are true before any satellite is scheduled
        status: {runningSatellites: 0, scheduledSatellites: 0}
        conditions: &healthy [Applied=True/AsExpected, Available=True/AsExpected, Configured=True/AsExpected]
      - {state: starting, verdict: InProgress, status: {runningSatellites: 1, scheduledSatellites: 3}}
      - state: starting
        verdict: InProgress
        note: a satellite has not registered
        status: {runningSatellites: 3}
        conditions: [Configured=False/Error]
      - {state: healthy, verdict: Current, conditions: *healthy}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {properties: [{name: DrbdOptions/auto-quorum, value: suspend-io}]}}
      - state: rolling
        verdict: InProgress
        status: {runningSatellites: null, scheduledSatellites: null}
        conditions: *unreachable
      - {state: healthy, verdict: Current, status: {runningSatellites: 3, scheduledSatellites: 3}, conditions: *healthy}

  - name: faults
    from: create
    steps:
      - {state: degraded, verdict: InProgress, note: a CSI node pod is not ready, conditions: [Configured=Unknown/Unknown]}
      - {state: retrying, verdict: InProgress, conditions: [Applied=False/Error, Configured=True/AsExpected]}

  - name: v2.6.0
    steps:
      - {state: healthy, verdict: Current, note: no satellite counts, conditions: *healthy}
absent:
  paused: a LinstorCluster cannot be paused

equivalent:
  - mutant: "current: drop 'Available' from the list"
    reason: Configured is true only if the LINSTOR controller answered
