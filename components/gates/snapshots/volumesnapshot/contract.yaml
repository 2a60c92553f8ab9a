version: 1
resource: {apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshot}
role: workload
auxiliary: true
summary: Waits until the snapshot is ready to restore from.
limits:
  - Errors are retried, and a claim that is not bound yet gives one too. So they end in a timeout.
operator:
  name: CSI snapshot controller
  repository: https://github.com/kubernetes-csi/external-snapshotter
  versions: [v8.6.0]
  sources:
    - pkg/common-controller/snapshot_controller.go

charts: [snapshot-controller]
failWebhook: false
deletionLosesData: true # With a class whose deletionPolicy is Delete.
references:
  - {path: spec.source.persistentVolumeClaimName, kind: PersistentVolumeClaim, holds: gate, report: misplaced}

status:
  readyToUse: boolean
  boundVolumeSnapshotContentName: string
  creationTime: string
  restoreSize: string
  error: object
  volumeGroupSnapshotName: string
