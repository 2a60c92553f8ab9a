apiVersion: builtin
kind: PatchTransformer
metadata: {name: argo-rollouts-rollout}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/argo-rollouts-rollout=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      current: |-
        status.?phase.orValue('') == 'Healthy' &&
        status.?observedGeneration.orValue('') == string(metadata.generation)
      failed: |-
        status.?conditions.orValue([]).exists(c, c.?reason.orValue('') == 'RolloutAborted') &&
        status.?observedGeneration.orValue('') == string(metadata.generation)
