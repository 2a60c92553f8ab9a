version: 1
resource: {apiVersion: ceph.rook.io/v1, kind: CephObjectStoreUser}
role: workload
summary: Waits until the user and the Secret with its keys exist.
limits:
  - "`ReconcileFailed` is written for any error and is retried, so it ends in a timeout."
operator:
  name: Rook
  repository: https://github.com/rook/rook
  versions: [v1.20.6]
  sources:
    - pkg/operator/ceph/object/user/controller.go

charts: [rook-ceph]
failWebhook: false
deletionLosesData: false

status:
  observedGeneration: {type: integer, note: Written only on success.}
  phase:
    values:
      healthy: [Ready]
      ambiguous: [ReconcileFailed]
  info: object
  # The rest of what the CRD declares. No gate here reads it.
  keys: list
