apiVersion: builtin
kind: PatchTransformer
metadata: {name: cert-manager-clusterissuer}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cert-manager-clusterissuer=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cert-manager.io/v1
      kind: ClusterIssuer
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' && c.status == 'True' &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
      failed: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' &&
          c.?reason.orValue('') in ['ErrInvalidKeyPair', 'InvalidConfig', 'InvalidURL'] &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
