apiVersion: builtin
kind: PatchTransformer
metadata: {name: percona-servermongodb}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/percona-servermongodb=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: psmdb.percona.com/v1
      kind: PerconaServerMongoDB
      current: |-
        status.?state.orValue('') == 'ready'
