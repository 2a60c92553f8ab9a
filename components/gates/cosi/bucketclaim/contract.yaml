version: 1
resource: {apiVersion: objectstorage.k8s.io/v1alpha1, kind: BucketClaim}
role: workload
summary: Waits until the driver has made the bucket.
limits:
  - Errors appear only as Events, so a wrong class or a missing driver ends in a timeout.
  - The flag is set once. Later edits and outages do not show.
  - With `existingBucketName` the claim is ready as soon as that Bucket object exists.
operator:
  name: COSI controller
  repository: https://github.com/kubernetes-sigs/container-object-storage-interface
  versions: [v0.2.2]
  sources:
    - client/apis/objectstorage/v1alpha1/types.go
    - controller/pkg/bucketclaim/bucketclaim.go
    - sidecar/pkg/bucket/bucket_controller.go

failWebhook: false
deletionLosesData: true # Unless the class has deletionPolicy Retain.
references:
  - {path: spec.bucketClassName, group: objectstorage.k8s.io, kind: BucketClass}

status:
  bucketReady: {type: boolean, note: Written even when false.}
  bucketName: string
