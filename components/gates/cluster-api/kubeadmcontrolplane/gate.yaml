apiVersion: builtin
kind: PatchTransformer
metadata: {name: cluster-api-kubeadmcontrolplane}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cluster-api-kubeadmcontrolplane=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlane
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Available' && c.status == 'True' && c.?observedGeneration == optional.of(metadata.generation)) &&
        !status.?conditions.orValue([]).exists(c, c.type in ['RollingOut', 'Paused'] && c.status == 'True')
