version: 1
resource: {apiVersion: psmdb.percona.com/v1, kind: PerconaServerMongoDB}
role: workload
summary: Waits for the state `ready`, which the operator writes once every member and proxy is ready and no update is under way.
limits:
  - The state `error` is retried, so a fault ends in a timeout.
operator:
  name: Percona operator for MongoDB
  repository: https://github.com/percona/percona-server-mongodb-operator
  versions: [v1.22.0]
  sources:
    - pkg/controller/perconaservermongodb/status.go

charts: [psmdb-operator, psmdb-operator-crds]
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
  replsets: object
  mongos: object
  storageAutoscaling: object
  message: string
  mongoVersion: string
  mongoImage: string
  backupVersion: string
  backupImage: string
  backupConfigHash: string
  pmmStatus: string
  pmmVersion: string
