apiVersion: builtin
kind: PatchTransformer
metadata: {name: karpenter-nodepool}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/karpenter-nodepool=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: karpenter.sh/v1
      kind: NodePool
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' && c.status == 'True' &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation)
