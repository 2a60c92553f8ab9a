apiVersion: builtin
kind: PatchTransformer
metadata: {name: rook-objectbucketclaim}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/rook-objectbucketclaim=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: objectbucket.io/v1alpha1
      kind: ObjectBucketClaim
      current: |-
        status.?phase.orValue('') == 'Bound'
