apiVersion: builtin
kind: PatchTransformer
metadata: {name: envoy-gateway-backend}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/envoy-gateway-backend=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: Backend
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation)
