version: 1
resource: {apiVersion: ceph.rook.io/v1, kind: CephCluster}
role: workload
summary: Waits until the operator has finished with the present generation, and Ceph has capacity and reports no error. The Ready condition cannot tell, as it is never withdrawn.
limits:
  - Errors are retried and have no phase of their own, so they end in a timeout.
  - An external cluster records no generation, so an edit passes on the old status.
  - Ceph's health and capacity come from a separate poll, by default each minute. With that poll disabled, a cluster without an OSD passes.
  - One OSD is enough, even where a pool needs three.
operator:
  name: Rook
  repository: https://github.com/rook/rook
  versions: [v1.14.12, v1.17.7, v1.20.6]
  sources:
    - pkg/operator/ceph/cluster/cephstatus.go
    - pkg/operator/ceph/cluster/cluster_external.go
    - pkg/operator/ceph/controller/conditions.go

charts: [rook-ceph]
createdBy:
  - {chart: rook-ceph-cluster}
failWebhook: false
deletionLosesData: true # The daemons go. Disks are wiped only with a confirmed cleanupPolicy.
produces:
  - {kind: Service, prefix: rook-ceph-mgr}
  - {kind: Service, prefix: rook-ceph-mgr-dashboard}
references:
  - {path: spec.mon.volumeClaimTemplate.spec.storageClassName, group: storage.k8s.io, kind: StorageClass}
  - {path: "spec.storage.storageClassDeviceSets[].volumeClaimTemplates[].spec.storageClassName", group: storage.k8s.io, kind: StorageClass}

status:
  observedGeneration: {type: integer, note: "Written only with the Ready phase, and never for an external cluster."}
  phase:
    note: Up to 1.18.4 the health poll writes Ready in the middle of a pass. Only the end of a pass removes the Progressing condition.
    values:
      healthy: [Ready, Connected]
      transient: [Connecting, Deleting]
      ambiguous: [Progressing]
      neverWritten: [Failure]
  state:
    values:
      healthy: [Created, Connected]
      transient: [Creating, Connecting, Deleting]
      ambiguous: [Error]
  message: string
  ceph.health:
    note: HEALTH_ERR is also written when the poll itself fails.
    values:
      healthy: [HEALTH_OK, HEALTH_WARN]
      ambiguous: [HEALTH_ERR]
  ceph.fsid: string
  ceph.capacity: {type: object, note: "Empty while there is no OSD, and absent before 1.5."}
  ceph.details: object
  version: object
  conditions:
    type: conditions
    values:
      healthy: [Ready=True/ClusterCreated, Connected=True/ClusterConnected]
      transient: [Progressing=True/ClusterProgressing, Connecting=True/ClusterConnecting, Deleting=True/ClusterDeleting]
      ambiguous: [Progressing=False/ClusterProgressing, Ready=False/ClusterCreated]
      neutral: [DeletionIsBlocked=*/*]
  # The rest of what the CRD declares. No gate here reads it.
  ceph.lastChanged: string
  ceph.lastChecked: string
  ceph.previousHealth: string
  ceph.versions: object
  cephx: object
  storage: object
