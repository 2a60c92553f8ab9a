apiVersion: builtin
kind: PatchTransformer
metadata: {name: prometheus-thanosruler}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/prometheus-thanosruler=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: monitoring.coreos.com/v1
      kind: ThanosRuler
      current: |-
        ['Available', 'Reconciled'].all(wanted,
          status.?conditions.orValue([]).exists(c,
            c.type == wanted && c.status == 'True' &&
            c.?observedGeneration == optional.of(metadata.generation))) &&
        status.?updatedReplicas == status.?replicas &&
        status.?replicas != optional.of(0) &&
        status.?paused != optional.of(true)
