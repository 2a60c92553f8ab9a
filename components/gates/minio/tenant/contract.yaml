version: 1
resource: {apiVersion: minio.min.io/v2, kind: Tenant}
role: workload
summary: Waits until the tenant is initialised, with its users and buckets, and every drive is online. Fails on a StatefulSet that has another owner, and on a refused removal of a pool.
limits:
  - Empty credentials clear when their Secret is filled, and a second Tenant when the old one is pruned, so both end in a timeout.
  - The operator records no generation. An edit passes on the old status, and a failure still counts just after the edit that fixes it.
  - Other errors are written as free text, so they end in a timeout.
operator:
  name: MinIO operator
  repository: https://github.com/minio/operator
  versions: [v5.0.15, v7.1.1]
  sources:
    - pkg/controller/decomission.go
    - pkg/controller/main-controller.go
    - pkg/controller/monitoring.go

charts: [minio-operator] # Upstream's own is named `operator`, which would match too much.
failWebhook: false
deletionLosesData: false # The claims stay.
produces:
  - {kind: Service, prefix: minio}
  - {kind: Service, nameFrom: [metadata.name], suffix: -console}
  - {kind: Service, nameFrom: [metadata.name], suffix: -hl}
references:
  - {path: "spec.pools[].volumeClaimTemplate.spec.storageClassName", group: storage.k8s.io, kind: StorageClass}

status:
  currentState:
    note: v5 writes Initialized before MinIO answers.
    values:
      healthy: [Initialized]
      transient: [Provisioning *, Waiting for *, Updating MinIO Version, Updating KES, Restarting MinIO]
      ambiguous:
        - Different versions across MinIO Pools
        - Can't modify server count for pool *
        - Another MinIO Tenant already exists in the namespace
        - Tenant credentials are not set properly
        - empty tenant credentials
        - "*"
      terminal: [Pool Decommissioning Not Allowed, Statefulset not controlled by operator]
  healthStatus:
    note: From a separate poll. Yellow has quorum, with a drive or a pod missing.
    values:
      healthy: [green]
      ambiguous: [yellow, red]
  healthMessage: string
  availableReplicas: integer
  drivesOnline: integer
  drivesOffline: integer
  writeQuorum: integer
  pools: list
  provisionedUsers: boolean
  provisionedBuckets: boolean
  # The rest of what the CRD declares. No gate here reads it.
  certificates: object
  drivesHealing: integer
  revision: integer
  syncVersion: string
  usage: object
  waitingOnReady: string
