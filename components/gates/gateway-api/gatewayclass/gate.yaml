apiVersion: builtin
kind: PatchTransformer
metadata: {name: gateway-api-gatewayclass}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/gateway-api-gatewayclass=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: gateway.networking.k8s.io/v1
      kind: GatewayClass
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Accepted' && c.status == 'True' &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
      failed: |-
        status.?conditions.orValue([]).exists(c,
          c.?reason.orValue('') == 'Unsupported' &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
