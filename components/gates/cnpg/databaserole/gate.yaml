apiVersion: builtin
kind: PatchTransformer
metadata: {name: cnpg-databaserole}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-databaserole=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: postgresql.cnpg.io/v1
      kind: DatabaseRole
      current: |-
        status.?applied == optional.of(true)
