apiVersion: builtin
kind: PatchTransformer
metadata: {name: clickhouse-installation}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/clickhouse-installation=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: clickhouse.altinity.com/v1
      kind: ClickHouseInstallation
      current: status.?status == optional.of('Completed')
