apiVersion: builtin
kind: PatchTransformer
metadata: {name: kyverno-policy}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/kyverno-policy=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: kyverno.io/v1
      kind: Policy
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
