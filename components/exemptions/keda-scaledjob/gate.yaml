apiVersion: builtin
kind: PatchTransformer
metadata: {name: keda-scaledjob}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: exempt.fluxgate/keda-scaledjob=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: keda.sh/v1alpha1
      kind: ScaledJob
      current: "true"
