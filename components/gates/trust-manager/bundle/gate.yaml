apiVersion: builtin
kind: PatchTransformer
metadata: {name: trust-manager-bundle}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/trust-manager-bundle=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: trust.cert-manager.io/v1alpha1
      kind: Bundle
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Synced' && c.status == 'True' &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation)
