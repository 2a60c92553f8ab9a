version: 1
resource: {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster}
role: workload
summary: Waits for the state `ready`, which the operator writes once every member and proxy is ready and no update is under way.
limits:
  - The state `error` is retried, so a fault ends in a timeout.
operator:
  name: Percona operator for XtraDB Cluster
  repository: https://github.com/percona/percona-xtradb-cluster-operator
  versions: [v1.19.0]
  sources:
    - pkg/controller/pxc/status.go

charts: [pxc-operator]
failWebhook: false
deletionLosesData: false # The claims stay, unless a finalizer asks to delete them.
atRest:
  - {path: [spec, pause], value: "true", meaning: paused}

status:
  observedGeneration: {type: integer, note: Written only after a pass without error.}
  state:
    values:
      healthy: [ready]
      transient: [initializing]
      ambiguous: [error]
      paused: [stopping, paused]
  size: integer
  ready: integer
  host: string
  conditions: {type: list, note: A history of states. There is no Ready.}
  # The rest of what the CRD declares. No gate here reads it.
  pxc: object
  pxcReplication: object
  proxysql: object
  haproxy: object
  backup: object
  pmm: object
  logcollector: object
  message: list
