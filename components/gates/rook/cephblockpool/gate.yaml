apiVersion: builtin
kind: PatchTransformer
metadata: {name: rook-cephblockpool}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/rook-cephblockpool=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: ceph.rook.io/v1
      kind: CephBlockPool
      current: >-
        status.?phase.orValue('') == 'Ready'
