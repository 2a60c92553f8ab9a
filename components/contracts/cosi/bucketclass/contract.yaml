version: 1
resource: {apiVersion: objectstorage.k8s.io/v1alpha1, kind: BucketClass}
role: configuration
summary: Names the driver and the deletion policy for BucketClaims. It has no status.
operator:
  name: COSI controller
  repository: https://github.com/kubernetes-sigs/container-object-storage-interface
  versions: [v0.2.2]
  sources:
    - client/apis/objectstorage/v1alpha1/types.go

createdBy:
  - {chart: seaweedfs, enabledAt: cosi.enabled, nameAt: cosi.bucketClassName, defaultName: seaweedfs}
failWebhook: false
deletionLosesData: false
