apiVersion: builtin
kind: PatchTransformer
metadata: {name: cilium-loadbalancerippool}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cilium-loadbalancerippool=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cilium.io/v2
      kind: CiliumLoadBalancerIPPool
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'cilium.io/IPsTotal' &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation) &&
        !status.conditions.exists(c, c.?reason.orValue('') == 'cidr_overlap')
