apiVersion: builtin
kind: PatchTransformer
metadata: {name: grafana-grafana}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/grafana-grafana=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: grafana.integreatly.org/v1beta1
      kind: Grafana
      current: |-
        status.?stage.orValue('') == 'complete' &&
        status.?stageStatus.orValue('') == 'success' &&
        status.?version.orValue('') != '' &&
        !status.?conditions.orValue([]).exists(c,
          c.type == 'Suspended' ||
          (c.type == 'GrafanaReady' && c.?observedGeneration != optional.of(metadata.generation)))
      failed: |-
        status.?conditions.orValue([]).exists(c,
          c.type.startsWith('Invalid') && c.status == 'True' &&
          c.?observedGeneration == optional.of(metadata.generation))
