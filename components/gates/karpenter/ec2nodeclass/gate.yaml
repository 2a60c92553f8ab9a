apiVersion: builtin
kind: PatchTransformer
metadata: {name: karpenter-ec2nodeclass}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/karpenter-ec2nodeclass=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: karpenter.k8s.aws/v1
      kind: EC2NodeClass
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' && c.status == 'True' &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation)
