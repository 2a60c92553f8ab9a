version: 1
resource: {apiVersion: ceph.rook.io/v1, kind: CephObjectStore}
role: workload
summary: Waits until Rook has created the pools and the gateways.
limits:
  - "`Failure` is written for any error and is retried, so it ends in a timeout."
  - The phase is the result of the last pass. It does not follow Ceph's health or the gateway pods.
operator:
  name: Rook
  repository: https://github.com/rook/rook
  versions: [v1.10.13, v1.14.12, v1.20.6]
  sources:
    - pkg/operator/ceph/object/controller.go
    - pkg/operator/ceph/object/status.go

charts: [rook-ceph]
createdBy:
  - {chart: rook-ceph-cluster, nameAt: "cephObjectStores[].name"}
failWebhook: false
deletionLosesData: true
produces:
  - {kind: Service, prefix: rook-ceph-rgw-, nameFrom: [metadata.name]}

status:
  observedGeneration: {type: integer, note: Not written on failure.}
  phase:
    note: v1.10 writes Connected where later versions write Ready.
    values:
      healthy: [Ready, Connected]
      transient: [Progressing, Deleting]
      ambiguous: [Failure]
  info: object
  endpoints: object
  replicas: integer
  conditions:
    type: conditions
    note: Only about deletion. There is no Ready.
    values:
      neutral: ["*DeletionIsBlocked=*/*"]
  # The rest of what the CRD declares. No gate here reads it.
  cephx: object
  message: string
  selector: string
