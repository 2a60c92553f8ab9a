apiVersion: builtin
kind: PatchTransformer
metadata: {name: snapshots-volumesnapshot}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/snapshots-volumesnapshot=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: snapshot.storage.k8s.io/v1
      kind: VolumeSnapshot
      current: |-
        status.?readyToUse == optional.of(true)
