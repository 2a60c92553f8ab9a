apiVersion: builtin
kind: PatchTransformer
metadata: {name: cnpg-database}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-database=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: postgresql.cnpg.io/v1
      kind: Database
      current: >-
        status.?applied == optional.of(true)
