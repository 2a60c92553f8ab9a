apiVersion: builtin
kind: PatchTransformer
metadata: {name: piraeus-linstorcluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/piraeus-linstorcluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: piraeus.io/v1
      kind: LinstorCluster
      current: |-
        ['Applied', 'Available', 'Configured'].all(wanted,
          status.?conditions.orValue([]).exists(c,
            c.type == wanted && c.status == 'True' &&
            c.?observedGeneration == optional.of(metadata.generation))) &&
        status.?runningSatellites == status.?scheduledSatellites &&
        status.?runningSatellites != optional.of(0)
