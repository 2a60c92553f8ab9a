apiVersion: builtin
kind: PatchTransformer
metadata: {name: gateway-api-gateway}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/gateway-api-gateway=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      current: |-
        ['Accepted', 'Programmed'].all(wanted,
          status.?conditions.orValue([]).exists(c,
            c.type == wanted && c.status == 'True' && c.?reason.orValue('') != 'ListenersNotValid' &&
            (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))) &&
        !status.?listeners.orValue([]).exists(listener,
          listener.?conditions.orValue([]).exists(c,
            (c.type in ['Accepted', 'Programmed', 'ResolvedRefs'] && c.status != 'True') ||
            (c.type == 'Conflicted' && c.status == 'True')))
      failed: |-
        status.?conditions.orValue([]).exists(c,
          c.?reason.orValue('') == 'UnsupportedAddress' &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
