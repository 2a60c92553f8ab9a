apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vtcluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vtcluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1
      kind: VTCluster
      current: >-
        status.?updateStatus.orValue('') == 'operational'
