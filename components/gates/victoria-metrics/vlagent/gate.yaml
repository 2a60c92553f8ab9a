apiVersion: builtin
kind: PatchTransformer
metadata: {name: victoria-metrics-vlagent}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/victoria-metrics-vlagent=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: operator.victoriametrics.com/v1
      kind: VLAgent
      current: |-
        status.?updateStatus.orValue('') == 'operational'
