apiVersion: builtin
kind: PatchTransformer
metadata: {name: rook-cephobjectstore}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/rook-cephobjectstore=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: ceph.rook.io/v1
      kind: CephObjectStore
      current: >-
        status.?phase.orValue('') in ['Ready', 'Connected']
