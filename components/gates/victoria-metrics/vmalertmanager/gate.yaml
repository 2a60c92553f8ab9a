apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vmalertmanager}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vmalertmanager=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAlertmanager
      current: >-
        status.?updateStatus.orValue('') == 'operational'
