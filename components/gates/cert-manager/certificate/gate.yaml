apiVersion: builtin
kind: PatchTransformer
metadata: {name: cert-manager-certificate}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cert-manager-certificate=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cert-manager.io/v1
      kind: Certificate
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' && c.status == 'True' &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
      failed: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Issuing' && c.status == 'False' && c.?reason.orValue('') != 'Issued' &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)) &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
