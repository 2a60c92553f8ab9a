version: 1
resource: {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector}
role: workload
summary: Waits until every pod of the collector is ready. Ready alone only says that the operator's pass had no error. A sidecar has no pods to wait for.
limits:
  - The counts include old pods, so just after an edit it passes until the first new pod exists.
  - Errors are retried, so they end in a timeout.
operator:
  name: OpenTelemetry operator
  repository: https://github.com/open-telemetry/opentelemetry-operator
  versions: [v0.158.0]
  sources:
    - internal/status/collector/collector.go
    - internal/status/collector/handle.go

charts: [opentelemetry-operator, opentelemetry-kube-stack]
failWebhook: true
deletionLosesData: false
atRest:
  - {path: [spec, replicas], value: "0", meaning: scaled to zero}
  - {path: [spec, managementState], value: unmanaged, meaning: unmanaged}

status:
  observedGeneration: {type: integer, note: Written with every outcome.}
  version: string
  image: string
  scale.replicas: {type: integer, note: Left out while zero.}
  scale.statusReplicas: {note: "The ready pods, a slash, and all pods."}
  scale.selector: string
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [Ready=True/Reconciled]
      ambiguous: [Ready=False/ReconcileError, Ready=False/StatusUpdateFailed]
