apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vlsingle}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vlsingle=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1
      kind: VLSingle
      current: |-
        status.?updateStatus.orValue('') == 'operational'
