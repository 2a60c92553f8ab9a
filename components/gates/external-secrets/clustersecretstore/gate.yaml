apiVersion: builtin
kind: PatchTransformer
metadata: {name: external-secrets-clustersecretstore}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/external-secrets-clustersecretstore=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: external-secrets.io/v1
      kind: ClusterSecretStore
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
