apiVersion: builtin
kind: PatchTransformer
metadata: {name: rook-cephfilesystem}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/rook-cephfilesystem=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: ceph.rook.io/v1
      kind: CephFilesystem
      current: >-
        status.?phase.orValue('') == 'Ready'
