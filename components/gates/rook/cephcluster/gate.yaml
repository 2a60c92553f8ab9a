apiVersion: builtin
kind: PatchTransformer
metadata: {name: rook-cephcluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/rook-cephcluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: ceph.rook.io/v1
      kind: CephCluster
      current: >-
        status.?phase.orValue('') in ['Ready', 'Connected'] &&
        status.?ceph.?health.orValue('') != 'HEALTH_ERR'
