apiVersion: builtin
kind: PatchTransformer
metadata: {name: cosi-bucketaccess}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cosi-bucketaccess=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: objectstorage.k8s.io/v1alpha1
      kind: BucketAccess
      current: >-
        status.?accessGranted == optional.of(true)
