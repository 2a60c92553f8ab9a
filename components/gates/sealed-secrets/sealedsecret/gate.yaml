apiVersion: builtin
kind: PatchTransformer
metadata: {name: sealed-secrets-sealedsecret}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/sealed-secrets-sealedsecret=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: bitnami.com/v1alpha1
      kind: SealedSecret
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Synced' && c.status == 'True')
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Synced' && c.status == 'False')
