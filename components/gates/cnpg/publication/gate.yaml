apiVersion: builtin
kind: PatchTransformer
metadata: {name: cnpg-publication}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-publication=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: postgresql.cnpg.io/v1
      kind: Publication
      current: |-
        status.?applied == optional.of(true)
