apiVersion: builtin
kind: PatchTransformer
metadata: {name: cosi-bucketclaim}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cosi-bucketclaim=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: objectstorage.k8s.io/v1alpha1
      kind: BucketClaim
      current: >-
        status.?bucketReady == optional.of(true)
