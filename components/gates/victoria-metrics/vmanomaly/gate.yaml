apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vmanomaly}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vmanomaly=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1
      kind: VMAnomaly
      current: |-
        status.?updateStatus.orValue('') == 'operational'
