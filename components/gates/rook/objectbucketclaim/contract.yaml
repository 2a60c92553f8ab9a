version: 1
resource: {apiVersion: objectbucket.io/v1alpha1, kind: ObjectBucketClaim}
role: workload
summary: Waits until the bucket exists, with its Secret and ConfigMap.
limits:
  - Errors are retried and never written, so they end in a timeout.
  - A bound claim stays bound, whatever happens to the bucket or to an edit.
operator:
  name: lib-bucket-provisioner, as in Rook
  repository: https://github.com/kube-object-storage/lib-bucket-provisioner
  versions: ["5164e37"]
  sources:
    - pkg/provisioner/controller.go
    - pkg/provisioner/resourcehandlers.go

charts: [rook-ceph]
failWebhook: false
deletionLosesData: true # With a class whose reclaimPolicy is Delete.
secrets:
  - nameFrom: [metadata.name]
    keys:
      - {names: [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]}
produces:
  - {kind: ConfigMap, nameFrom: [metadata.name]}
references:
  - {path: spec.storageClassName, group: storage.k8s.io, kind: StorageClass, holds: gate}

status:
  phase:
    values:
      healthy: [Bound]
      transient: [Pending]
      neverWritten: [Released, Failed]
