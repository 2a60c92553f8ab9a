apiVersion: builtin
kind: PatchTransformer
metadata: {name: grafana-folder}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/grafana-folder=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: grafana.integreatly.org/v1beta1
      kind: GrafanaFolder
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.?reason.orValue('') in ['ApplySuccessful', 'EmptyAPIReply'] &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation)
      failed: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'InvalidSpec' &&
          c.?observedGeneration.orValue(metadata.generation) == metadata.generation)
