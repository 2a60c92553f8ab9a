version: 1
resource: {apiVersion: ceph.rook.io/v1, kind: CephBlockPool}
role: workload
summary: Waits until Rook has created the pool.
limits:
  - "`Failure` is written for any error and is retried, so it ends in a timeout."
  - The phase is the result of the last pass. It does not follow Ceph's health.
operator:
  name: Rook
  repository: https://github.com/rook/rook
  versions: [v1.10.13, v1.14.12, v1.20.6]
  sources:
    - pkg/operator/ceph/pool/controller.go
    - pkg/operator/ceph/pool/status.go

charts: [rook-ceph]
createdBy:
  - {chart: rook-ceph-cluster, nameAt: "cephBlockPools[].name"}
failWebhook: false
deletionLosesData: true

status:
  observedGeneration: {type: integer, note: Not written on failure.}
  phase:
    values:
      healthy: [Ready]
      transient: [Progressing]
      ambiguous: [Failure]
  info: object
  poolID: integer
  conditions:
    type: conditions
    note: Only about deletion. There is no Ready.
    values:
      neutral: ["*DeletionIsBlocked=*/*"]
  # The rest of what the CRD declares. No gate here reads it.
  cephx: object
  mirroringInfo: object
  mirroringStatus: object
  snapshotScheduleStatus: object
