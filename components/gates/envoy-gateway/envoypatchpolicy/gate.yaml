apiVersion: builtin
kind: PatchTransformer
metadata: {name: envoy-gateway-envoypatchpolicy}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/envoy-gateway-envoypatchpolicy=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: EnvoyPatchPolicy
      current: |-
        status.?ancestors.orValue([]).exists(ancestor,
          ancestor.?conditions.orValue([]).exists(c,
            c.type == 'Programmed' && c.status == 'True' &&
            c.?observedGeneration.orValue(metadata.generation) == metadata.generation))
