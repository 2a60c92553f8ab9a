apiVersion: builtin
kind: PatchTransformer
metadata: {name: cert-manager-issuer}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cert-manager-issuer=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cert-manager.io/v1
      kind: Issuer
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' && c.status == 'True' &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
      failed: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' &&
          c.?reason.orValue('') in ['ErrInvalidKeyPair', 'InvalidConfig', 'InvalidURL'] &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
