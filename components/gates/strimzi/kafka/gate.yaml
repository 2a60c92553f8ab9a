apiVersion: builtin
kind: PatchTransformer
metadata: {name: strimzi-kafka}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/strimzi-kafka=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: kafka.strimzi.io/v1
      kind: Kafka
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
