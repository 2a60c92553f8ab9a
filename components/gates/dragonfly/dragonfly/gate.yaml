apiVersion: builtin
kind: PatchTransformer
metadata: {name: dragonfly-dragonfly}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/dragonfly-dragonfly=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: dragonflydb.io/v1alpha1
      kind: Dragonfly
      current: >-
        status.?phase.orValue('') in ['Ready', 'ready'] &&
        status.?isRollingUpdate != optional.of(true)
