apiVersion: builtin
kind: PatchTransformer
metadata: {name: strimzi-kafkaconnector}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/strimzi-kafkaconnector=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaConnector
      current: status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
