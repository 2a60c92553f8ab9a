apiVersion: builtin
kind: PatchTransformer
metadata: {name: cdi-datavolume}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: exempt.fluxgate/cdi-datavolume=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cdi.kubevirt.io/v1beta1
      kind: DataVolume
      current: "true"
