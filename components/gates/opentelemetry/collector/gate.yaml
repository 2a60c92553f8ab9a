apiVersion: builtin
kind: PatchTransformer
metadata: {name: opentelemetry-collector}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/opentelemetry-collector=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
      current: |-
        !status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False') &&
        (spec.?mode.orValue('') == 'sidecar' ||
          (status.?scale.?replicas.hasValue() &&
            status.scale.?statusReplicas.orValue('').startsWith(string(status.scale.replicas) + '/')))
