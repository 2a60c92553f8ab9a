version: 1
resource: {apiVersion: storage.k8s.io/v1, kind: StorageClass}
role: configuration
summary: Names the provisioner for volume claims. It has no status.
operator:
  name: Kubernetes
  repository: https://github.com/kubernetes/api
  versions: [v0.37.2]
  sources:
    - storage/v1/types.go

createdBy:
  - {chart: linstor-cluster, nameAt: "storageClasses[].name"}
  - {chart: rook-ceph-cluster, nameAt: "cephBlockPools[].storageClass.name", defaultName: ceph-block}
  - {chart: rook-ceph-cluster, nameAt: "cephFileSystems[].storageClass.name", defaultName: ceph-filesystem}
  - {chart: rook-ceph-cluster, nameAt: "cephObjectStores[].storageClass.name", defaultName: ceph-bucket}
failWebhook: false
deletionLosesData: false
