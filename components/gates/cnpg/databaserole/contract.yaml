version: 1
resource: {apiVersion: postgresql.cnpg.io/v1, kind: DatabaseRole}
role: workload
summary: Waits until the primary has created the role.
limits:
  - "`applied: false` is retried, so an SQL error ends in a timeout."
  - On a replica cluster nothing is applied and the gate never passes.
operator:
  name: CloudNativePG
  repository: https://github.com/cloudnative-pg/cloudnative-pg
  versions: [v1.30.0]
  sources:
    - api/v1/databaserole_funcs.go
    - internal/management/controller/databaserole_controller.go

charts: [cloudnative-pg]
needs: cloudnative-pg
failWebhook: false
deletionLosesData: false
references:
  - {path: spec.cluster.name, group: postgresql.cnpg.io, kind: Cluster, holds: gate}

status:
  observedGeneration: {type: integer, note: Written only on success.}
  applied: {type: boolean, note: Left out on a replica cluster.}
  message: string
  secretResourceVersion: string
  clientCertificate: object
  conditions: list
