apiVersion: builtin
kind: PatchTransformer
metadata: {name: cluster-api-cluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cluster-api-cluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type in ['Available', 'Ready'] && c.status == 'True' &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)) &&
        !status.?conditions.orValue([]).exists(c, c.type in ['RollingOut', 'Paused'] && c.status == 'True') &&
        spec.?paused != optional.of(true)
