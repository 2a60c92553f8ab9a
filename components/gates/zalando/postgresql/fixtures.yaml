version: 1
object:
  spec: {teamId: shop, numberOfInstances: 2}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {PostgresClusterStatus: Creating}}
      - {state: starting, verdict: InProgress, note: the pods take longer than the operator waits, status: {PostgresClusterStatus: CreateFailed}}
      - {state: healthy, verdict: Current, note: the repair finds them ready, status: {PostgresClusterStatus: Running}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: there is no generation, spec: {numberOfInstances: 3}}
      - {state: rolling, verdict: InProgress, status: {PostgresClusterStatus: Updating}}
      - {state: retrying, verdict: InProgress, status: {PostgresClusterStatus: UpdateFailed}}
      - {state: healthy, verdict: Current, status: {PostgresClusterStatus: Running}}
      - {state: degraded, verdict: InProgress, status: {PostgresClusterStatus: SyncFailed}}

  - name: scale-to-zero
    from: create
    steps:
      - {state: paused, verdict: Current, limit: the status is that of a running cluster, spec: {numberOfInstances: 0}}
