apiVersion: builtin
kind: PatchTransformer
metadata: {name: gateway-api-backendtlspolicy}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/gateway-api-backendtlspolicy=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: gateway.networking.k8s.io/v1
      kind: BackendTLSPolicy
      current: |-
        status.?ancestors.orValue([]).exists(ancestor,
          ancestor.?conditions.orValue([]).exists(c,
            c.type == 'Accepted' && c.?observedGeneration.orValue(metadata.generation) == metadata.generation)) &&
        !status.ancestors.exists(ancestor,
          ancestor.?conditions.orValue([]).exists(c,
            c.type in ['Accepted', 'ResolvedRefs'] && c.status != 'True' &&
            c.?observedGeneration.orValue(metadata.generation) == metadata.generation))
      failed: |-
        status.?ancestors.orValue([]).exists(ancestor,
          ancestor.?conditions.orValue([]).exists(c,
            c.?reason.orValue('') == 'InvalidKind' &&
            c.?observedGeneration.orValue(metadata.generation) == metadata.generation))
