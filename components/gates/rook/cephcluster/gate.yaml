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
      current: |-
        status.?phase.orValue('') in ['Ready', 'Connected'] &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Progressing') &&
        (spec.?healthCheck.?daemonHealth.?status.?disabled == optional.of(true) ||
          (status.?ceph.?health.orValue('') in ['HEALTH_OK', 'HEALTH_WARN'] &&
            (!has(status.ceph.capacity) || status.ceph.capacity.?bytesTotal.orValue(0) != 0)))
