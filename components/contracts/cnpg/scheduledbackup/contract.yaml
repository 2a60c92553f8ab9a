version: 1
resource: {apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup}
role: configuration
summary: Starts Backups on a schedule. Its status holds times, not results.
operator:
  name: CloudNativePG
  repository: https://github.com/cloudnative-pg/cloudnative-pg
  versions: [v1.30.0]
  sources:
    - config/crd/bases/postgresql.cnpg.io_scheduledbackups.yaml
    - config/webhook/manifests.yaml

charts: [cloudnative-pg]
needs: cloudnative-pg
failWebhook: true
deletionLosesData: false
references:
  - {path: spec.cluster.name, group: postgresql.cnpg.io, kind: Cluster, holds: nothing}

status:
  lastCheckTime: string
  lastScheduleTime: string
  nextScheduleTime: string
  error: string
