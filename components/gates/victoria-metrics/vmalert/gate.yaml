apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vmalert}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vmalert=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAlert
      current: >-
        status.?updateStatus.orValue('') == 'operational'
