apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vmauth}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vmauth=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAuth
      current: >-
        status.?updateStatus.orValue('') == 'operational'
