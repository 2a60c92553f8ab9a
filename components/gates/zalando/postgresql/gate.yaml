apiVersion: builtin
kind: PatchTransformer
metadata: {name: zalando-postgresql}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/zalando-postgresql=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: acid.zalan.do/v1
      kind: postgresql
      current: |-
        status.?PostgresClusterStatus.orValue('') == 'Running'
