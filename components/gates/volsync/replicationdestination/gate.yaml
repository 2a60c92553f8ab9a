apiVersion: builtin
kind: PatchTransformer
metadata: {name: volsync-replicationdestination}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/volsync-replicationdestination=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: volsync.backube/v1alpha1
      kind: ReplicationDestination
      current: |-
        has(status.lastSyncTime) && status.?lastManualSync == spec.?trigger.?manual
