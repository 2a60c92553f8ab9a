apiVersion: builtin
kind: PatchTransformer
metadata: {name: prometheus-prometheusagent}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/prometheus-prometheusagent=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: monitoring.coreos.com/v1alpha1
      kind: PrometheusAgent
      current: |-
        ['Available', 'Reconciled'].all(wanted,
          status.?conditions.orValue([]).exists(c,
            c.type == wanted && c.status == 'True' &&
            c.?observedGeneration == optional.of(metadata.generation))) &&
        status.?updatedReplicas == status.?replicas &&
        status.?replicas != optional.of(0) &&
        status.?paused != optional.of(true)
