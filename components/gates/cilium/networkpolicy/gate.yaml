apiVersion: builtin
kind: PatchTransformer
metadata: {name: cilium-networkpolicy}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cilium-networkpolicy=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cilium.io/v2
      kind: CiliumNetworkPolicy
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Valid' && c.status == 'True')
