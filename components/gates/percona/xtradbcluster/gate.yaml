apiVersion: builtin
kind: PatchTransformer
metadata: {name: percona-xtradbcluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/percona-xtradbcluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBCluster
      current: |-
        status.?state.orValue('') == 'ready'
