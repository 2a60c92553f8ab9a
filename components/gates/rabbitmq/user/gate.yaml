apiVersion: builtin
kind: PatchTransformer
metadata: {name: rabbitmq-user}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/rabbitmq-user=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: rabbitmq.com/v1beta1
      kind: User
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
