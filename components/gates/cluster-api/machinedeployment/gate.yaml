apiVersion: builtin
kind: PatchTransformer
metadata: {name: cluster-api-machinedeployment}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cluster-api-machinedeployment=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Available' && c.status == 'True' && c.?observedGeneration == optional.of(metadata.generation)) &&
        !status.?conditions.orValue([]).exists(c, c.type in ['RollingOut', 'Paused'] && c.status == 'True') &&
        (status.?availableReplicas != optional.of(0) || spec.?replicas == optional.of(0))
