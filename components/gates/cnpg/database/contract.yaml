version: 1
resource: {apiVersion: postgresql.cnpg.io/v1, kind: Database}
role: workload
summary: Waits until the primary has created the database with its schemas and extensions.
limits:
  - "`applied: false` is retried, and is normal while the owning role is being created, so an SQL error ends in a timeout."
  - On a replica cluster nothing is applied and the gate never passes.
operator:
  name: CloudNativePG
  repository: https://github.com/cloudnative-pg/cloudnative-pg
  versions: [v1.30.0]
  sources:
    - api/v1/database_funcs.go
    - internal/management/controller/database_controller.go

charts: [cloudnative-pg]
needs: cloudnative-pg
failWebhook: true
deletionLosesData: false # Only with databaseReclaimPolicy delete.
references:
  - {path: spec.cluster.name, group: postgresql.cnpg.io, kind: Cluster, holds: gate}

status:
  observedGeneration: {type: integer, note: Written only on success.}
  applied: {type: boolean, note: Left out on a replica cluster.}
  message: string
  schemas: list
  extensions: list
  # The rest of what the CRD declares. No gate here reads it.
  fdws: list
  servers: list
