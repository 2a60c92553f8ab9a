apiVersion: builtin
kind: PatchTransformer
metadata: {name: strimzi-kafkauser}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/strimzi-kafkauser=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaUser
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
