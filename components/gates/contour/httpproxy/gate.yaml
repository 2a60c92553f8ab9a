apiVersion: builtin
kind: PatchTransformer
metadata: {name: contour-httpproxy}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/contour-httpproxy=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: projectcontour.io/v1
      kind: HTTPProxy
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Valid' && c.status == 'True' &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation)
