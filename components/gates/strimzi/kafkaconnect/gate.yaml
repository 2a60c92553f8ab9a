apiVersion: builtin
kind: PatchTransformer
metadata: {name: strimzi-kafkaconnect}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/strimzi-kafkaconnect=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaConnect
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        status.?replicas != optional.of(0)
