apiVersion: builtin
kind: PatchTransformer
metadata: {name: keda-scaledobject}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: exempt.fluxgate/keda-scaledobject=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
      current: "true"
