version: 1
resource: {apiVersion: clickhouse.altinity.com/v1, kind: ClickHouseInstallation}
role: workload
summary: Waits for the status Completed.
limits:
  - The status has no generation, so an edit can pass before the operator has started on it.
  - Aborted follows any error, such as pods that were late, and stays until the next pass begins. So it ends in a timeout.
  - The operator does not judge its pods between passes. An installation that is stopped, or has lost a pod, stays Completed.
operator:
  name: Altinity ClickHouse operator
  repository: https://github.com/Altinity/clickhouse-operator
  versions: [release-0.25.6]
  sources:
    - pkg/apis/clickhouse.altinity.com/v1/type_status.go
    - pkg/controller/chi/worker.go
    - pkg/controller/chi/worker-reconciler-chi.go

charts: [altinity-clickhouse-operator]
failWebhook: false
deletionLosesData: true
produces:
  - {kind: Service, prefix: clickhouse-, nameFrom: [metadata.name]}

status:
  status:
    values:
      healthy: [Completed]
      transient: [InProgress, Terminating]
      ambiguous: [Aborted]
  hosts: integer
  hostsCompleted: integer
  taskID: string
  error: string
  # The rest of what the operator writes. No gate here reads it.
  chop-version: string
  chop-commit: string
  chop-date: string
  chop-ip: string
  action: string
  endpoint: string
  clusters: integer
  shards: integer
  replicas: integer
  hostsUpdated: integer
  hostsAdded: integer
  hostsUnchanged: integer
  hostsDeleted: integer
  hostsDelete: integer
  taskIDsStarted: list
  taskIDsCompleted: list
  actions: list
  errors: list
  pods: list
  pod-ips: list
  fqdns: list
  endpoints: list
  hostsWithTablesCreated: list
  hostsWithReplicaCaughtUp: list
  usedTemplates: list
  normalized: object
  normalizedCompleted: object
  actionPlan: object
