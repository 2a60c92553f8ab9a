apiVersion: builtin
kind: PatchTransformer
metadata: {name: rabbitmq-policy}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/rabbitmq-policy=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: rabbitmq.com/v1beta1
      kind: Policy
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
