apiVersion: builtin
kind: PatchTransformer
metadata: {name: crossplane-managed}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/crossplane-managed=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: s3.aws.upbound.io/v1beta1
      kind: Bucket
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        status.?conditions.orValue([]).exists(c,
          c.type == 'Synced' && c.status == 'True' &&
          (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)) &&
        !status.?conditions.orValue([]).exists(c, c.?reason.orValue('') == 'Ongoing')
