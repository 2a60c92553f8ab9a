apiVersion: builtin
kind: PatchTransformer
metadata: {name: crossplane-xrd}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/crossplane-xrd=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      current: |-
        (has(spec.claimNames) ? ['Established', 'Offered'] : ['Established']).all(wanted,
          status.?conditions.orValue([]).exists(c,
            c.type == wanted && c.status == 'True' &&
            (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)))
