version: 1
resource: {apiVersion: acid.zalan.do/v1, kind: postgresql}
role: workload
summary: Waits for `Running`, which the operator writes once the pods are ready and the roles and databases exist.
limits:
  - There is no generation, so an edit passes on the old status.
  - The operator repairs a failed cluster every five minutes, and `Invalid` outlives its fix for a moment. So a fault ends in a timeout.
operator:
  name: Zalando Postgres operator
  repository: https://github.com/zalando/postgres-operator
  versions: [v2.0.1]
  sources:
    - pkg/cluster/cluster.go
    - pkg/cluster/sync.go
    - pkg/controller/postgresql.go

charts: [postgres-operator]
failWebhook: false
deletionLosesData: true
produces:
  - {kind: Service, nameFrom: [metadata.name]}
  - {kind: Service, nameFrom: [metadata.name], suffix: -repl}
references:
  - {path: spec.volume.storageClass, group: storage.k8s.io, kind: StorageClass, holds: gate}

status:
  PostgresClusterStatus:
    values:
      healthy: [Running]
      transient: [Creating, Updating]
      ambiguous: [CreateFailed, UpdateFailed, SyncFailed, Invalid]
