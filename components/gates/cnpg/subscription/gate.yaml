apiVersion: builtin
kind: PatchTransformer
metadata: {name: cnpg-subscription}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-subscription=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: postgresql.cnpg.io/v1
      kind: Subscription
      current: |-
        status.?applied == optional.of(true)
