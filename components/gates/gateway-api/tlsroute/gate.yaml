apiVersion: builtin
kind: PatchTransformer
metadata: {name: gateway-api-tlsroute}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/gateway-api-tlsroute=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: gateway.networking.k8s.io/v1
      kind: TLSRoute
      current: |-
        size(spec.?parentRefs.orValue([])) != 0 &&
        spec.parentRefs.all(ref,
          status.?parents.orValue([]).exists(parent,
            parent.parentRef.name == ref.name &&
            (!has(ref.namespace) || parent.parentRef.?namespace.orValue(metadata.namespace) == ref.namespace) &&
            parent.?conditions.orValue([]).exists(c,
              c.type == 'Accepted' &&
              (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)))) &&
        !status.parents.exists(parent,
          parent.?conditions.orValue([]).exists(c,
            c.type in ['Accepted', 'ResolvedRefs'] && c.status != 'True' &&
            (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)))
      failed: |-
        status.?parents.orValue([]).exists(parent,
          parent.?conditions.orValue([]).exists(c,
            c.?reason.orValue('') == 'InvalidKind' &&
            (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)))
