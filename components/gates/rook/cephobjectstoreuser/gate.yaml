apiVersion: builtin
kind: PatchTransformer
metadata: {name: rook-cephobjectstoreuser}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/rook-cephobjectstoreuser=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: ceph.rook.io/v1
      kind: CephObjectStoreUser
      current: >-
        status.?phase.orValue('') == 'Ready'
