version: 1
resource: {apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshotClass}
role: configuration
summary: Names the driver and settings of snapshots. It has no status.
operator:
  name: CSI snapshot controller
  repository: https://github.com/kubernetes-csi/external-snapshotter
  versions: [v8.6.0]
  sources:
    - client/config/crd/snapshot.storage.k8s.io_volumesnapshotclasses.yaml

charts: [snapshot-controller]
failWebhook: false
deletionLosesData: false
