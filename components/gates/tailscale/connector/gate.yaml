apiVersion: builtin
kind: PatchTransformer
metadata: {name: tailscale-connector}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/tailscale-connector=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: tailscale.com/v1alpha1
      kind: Connector
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'ConnectorReady' && c.status == 'True' &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation)
      failed: |-
        status.?conditions.orValue([]).exists(c,
          c.?reason.orValue('') == 'ConnectorInvalid' &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation)
