apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vlcluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vlcluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1
      kind: VLCluster
      current: >-
        status.?updateStatus.orValue('') == 'operational'
