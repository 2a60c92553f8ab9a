apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vtsingle}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vtsingle=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1
      kind: VTSingle
      current: >-
        status.?updateStatus.orValue('') == 'operational'
