version: 1
resource: {apiVersion: objectstorage.k8s.io/v1alpha1, kind: BucketAccess}
role: workload
summary: Waits until access is granted. The credentials Secret exists by then.
limits:
  - Errors appear only as Events, so a wrong class or claim ends in a timeout.
  - The flag is set once. Later edits and revoked credentials do not show.
operator:
  name: COSI controller
  repository: https://github.com/kubernetes-sigs/container-object-storage-interface
  versions: [v0.2.2]
  sources:
    - client/apis/objectstorage/v1alpha1/types.go
    - sidecar/pkg/bucketaccess/bucketaccess_controller.go

failWebhook: false
deletionLosesData: false
secrets:
  - {nameFrom: [spec.credentialsSecretName], keys: [{names: [BucketInfo], json: [BucketInfo]}]}
references:
  - {path: spec.bucketAccessClassName, group: objectstorage.k8s.io, kind: BucketAccessClass}
  - {path: spec.bucketClaimName, group: objectstorage.k8s.io, kind: BucketClaim}

status:
  accessGranted: {type: boolean, note: Only ever written as true.}
  accountID: string
