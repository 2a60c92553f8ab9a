apiVersion: builtin
kind: PatchTransformer
metadata: {name: crossplane-configuration}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/crossplane-configuration=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: pkg.crossplane.io/v1
      kind: Configuration
      current: |-
        ['Installed', 'Healthy'].all(wanted,
          status.?conditions.orValue([]).exists(c,
            c.type == wanted && c.status == 'True' &&
            (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))) &&
        (!has(status.currentIdentifier) || status.currentIdentifier == spec.package) &&
        !status.?conditions.orValue([]).exists(c, c.?reason.orValue('') == 'ReconcilePaused')
