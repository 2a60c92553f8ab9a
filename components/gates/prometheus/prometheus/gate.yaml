apiVersion: builtin
kind: PatchTransformer
metadata: {name: prometheus-prometheus}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/prometheus-prometheus=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: monitoring.coreos.com/v1
      kind: Prometheus
      current: |-
        ['Available', 'Reconciled'].all(wanted,
          status.?conditions.orValue([]).exists(c,
            c.type == wanted && c.status == 'True' &&
            (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))) &&
        status.?updatedReplicas == status.?replicas &&
        status.?replicas != optional.of(0) &&
        status.?paused != optional.of(true)
