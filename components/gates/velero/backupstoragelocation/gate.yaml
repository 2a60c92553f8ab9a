apiVersion: builtin
kind: PatchTransformer
metadata: {name: velero-backupstoragelocation}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/velero-backupstoragelocation=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: velero.io/v1
      kind: BackupStorageLocation
      current: |-
        status.?phase.orValue('') == 'Available'
