apiVersion: builtin
kind: PatchTransformer
metadata: {name: external-secrets-secretstore}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/external-secrets-secretstore=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: external-secrets.io/v1
      kind: SecretStore
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
