apiVersion: builtin
kind: PatchTransformer
metadata: {name: envoy-gateway-envoyextensionpolicy}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/envoy-gateway-envoyextensionpolicy=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: EnvoyExtensionPolicy
      current: |-
        status.?ancestors.orValue([]).exists(ancestor,
          ancestor.?conditions.orValue([]).exists(c,
            c.type == 'Accepted' && c.?observedGeneration.orValue(metadata.generation) == metadata.generation)) &&
        !status.ancestors.exists(ancestor,
          ancestor.?conditions.orValue([]).exists(c,
            c.type == 'Accepted' && c.status != 'True' &&
            c.?observedGeneration.orValue(metadata.generation) == metadata.generation))
