apiVersion: builtin
kind: PatchTransformer
metadata: {name: velero-schedule}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/velero-schedule=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: velero.io/v1
      kind: Schedule
      current: |-
        status.?phase.orValue('') == 'Enabled'
