apiVersion: builtin
kind: PatchTransformer
metadata: {name: kyverno-clusterpolicy}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/kyverno-clusterpolicy=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: kyverno.io/v1
      kind: ClusterPolicy
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
