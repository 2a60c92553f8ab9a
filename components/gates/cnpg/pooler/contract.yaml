version: 1
resource: {apiVersion: postgresql.cnpg.io/v1, kind: Pooler}
role: workload
summary: Waits until the Cluster and its Secrets are found and the Deployment has exactly the requested pods. Fails on a spec that the operator refuses.
limits:
  - "`instances` counts pods, ready or not, so a crashing PgBouncer passes."
  - The operator records no generation. An edit shows only while the number of pods is off, and an error still counts just after the edit that fixes it.
operator:
  name: CloudNativePG
  repository: https://github.com/cloudnative-pg/cloudnative-pg
  versions: [v1.27.1, v1.30.0]
  sources:
    - api/v1/pooler_types.go
    - internal/controller/pooler_controller.go
    - internal/controller/pooler_status.go

charts: [cloudnative-pg]
needs: cloudnative-pg
failWebhook: true
deletionLosesData: false
produces:
  - {kind: Service, nameFrom: [metadata.name]}
references:
  - {path: spec.cluster.name, group: postgresql.cnpg.io, kind: Cluster, holds: gate}
atRest:
  - {path: [spec, pgbouncer, paused], value: "true", meaning: paused}
  - {path: [spec, instances], value: "0", meaning: scaled to zero}

status:
  phase:
    note: Not written by v1.27.1. `failed` is about the image, and is also written while its catalog is not applied yet.
    values:
      healthy: [active]
      transient: [inactive]
      ambiguous: [failed]
      paused: [paused]
  phaseReason: string
  instances: {type: integer, follows: spec.instances, note: The Deployment's pods of any revision. Left out while zero.}
  image: string
  secrets: object
  error:
    note: Only where the webhook is not installed.
    values:
      terminal: [the resource failed admission validation*]
