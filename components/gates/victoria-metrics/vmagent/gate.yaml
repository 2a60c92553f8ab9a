apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vmagent}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vmagent=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1beta1
      kind: VMAgent
      current: >-
        status.?updateStatus.orValue('') == 'operational'
