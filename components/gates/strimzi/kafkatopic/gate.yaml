apiVersion: builtin
kind: PatchTransformer
metadata: {name: strimzi-kafkatopic}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/strimzi-kafkatopic=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        !has(status.replicasChange)
      failed: >-
        status.?conditions.orValue([]).exists(c, c.?reason.orValue('') == 'NotSupported')
