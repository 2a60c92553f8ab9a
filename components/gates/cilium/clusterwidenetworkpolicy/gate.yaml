apiVersion: builtin
kind: PatchTransformer
metadata: {name: cilium-clusterwidenetworkpolicy}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cilium-clusterwidenetworkpolicy=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cilium.io/v2
      kind: CiliumClusterwideNetworkPolicy
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Valid' && c.status == 'True')
