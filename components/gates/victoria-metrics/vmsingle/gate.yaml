apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vmsingle}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vmsingle=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMSingle
      current: >-
        status.?updateStatus.or(status.?singleStatus).orValue('') == 'operational'
