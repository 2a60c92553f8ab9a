apiVersion: builtin
kind: PatchTransformer
metadata: {name: rabbitmq-rabbitmqcluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/rabbitmq-rabbitmqcluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: rabbitmq.com/v1beta1
      kind: RabbitmqCluster
      current: |-
        ['ReconcileSuccess', 'AllReplicasReady', 'ClusterAvailable'].all(wanted,
          status.?conditions.orValue([]).exists(c, c.type == wanted && c.status == 'True')) &&
        !status.?conditions.orValue([]).exists(c, c.?reason.orValue('') == 'reconciliation paused')
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'ReconcileSuccess' && c.?reason.orValue('') == 'InvalidConfiguration')
