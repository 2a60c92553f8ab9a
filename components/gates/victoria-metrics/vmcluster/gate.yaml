apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vmcluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vmcluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMCluster
      current: >-
        status.?updateStatus.or(status.?clusterStatus).orValue('') == 'operational'
