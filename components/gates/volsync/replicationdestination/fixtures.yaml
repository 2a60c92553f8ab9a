version: 1
object:
  spec: {trigger: {manual: first}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {lastSyncStartTime: "2026-01-01T00:00:00Z"}, conditions: [Synchronizing=True/SyncInProgress]}
      - {state: retrying, verdict: InProgress, note: the repository's Secret is late, conditions: [Synchronizing=False/Error]}
      - {state: starting, verdict: InProgress, conditions: [Synchronizing=True/SyncInProgress]}
      - state: healthy
        verdict: Current
        status: {lastManualSync: first, lastSyncTime: "2026-01-01T00:05:00Z", lastSyncStartTime: null, latestImage: {kind: VolumeSnapshot, name: example-1}}
        conditions: [Synchronizing=False/CleaningUp]

  - name: restore-again
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {trigger: {manual: second}}}
      - {state: rolling, verdict: InProgress, conditions: [Synchronizing=True/SyncInProgress]}
      - {state: healthy, verdict: Current, status: {lastManualSync: second}, conditions: [Synchronizing=False/WaitingForManual]}

  - name: scheduled
    steps:
      - {state: starting, verdict: InProgress, spec: {trigger: {manual: null, schedule: "@hourly"}}, conditions: [Synchronizing=True/SyncInProgress]}
      - {state: healthy, verdict: Current, status: {lastSyncTime: "2026-01-01T00:05:00Z"}, conditions: [Synchronizing=False/WaitingForSchedule]}
      - {state: degraded, verdict: Current, note: a later transfer fails and the last copy stands, conditions: [Synchronizing=False/Error]}

  - name: pause
    steps:
      - {state: paused, verdict: InProgress, spec: {paused: true}, conditions: [Synchronizing=True/SyncInProgress]}
