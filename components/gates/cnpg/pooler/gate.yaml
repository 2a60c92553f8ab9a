apiVersion: builtin
kind: PatchTransformer
metadata: {name: cnpg-pooler}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-pooler=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: postgresql.cnpg.io/v1
      kind: Pooler
      current: >-
        status.?phase.orValue('active') == 'active' &&
        status.?instances == optional.of(spec.instances) &&
        spec.?pgbouncer.?paused != optional.of(true)
      failed: >-
        has(status.error)
