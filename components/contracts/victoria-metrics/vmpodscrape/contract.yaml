version: 1
resource: {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMPodScrape}
role: configuration
summary: Holds scrape targets for a VMAgent. It gets no status until one selects it, so a gate could wait for ever.
limits:
  - "`failed` means that it was left out of the generated configuration, and no release notices."
operator:
  name: VictoriaMetrics operator
  repository: https://github.com/VictoriaMetrics/operator
  versions: [v0.68.4, v0.74.1]
  sources:
    - api/operator/v1beta1/vmextra_types.go
    - internal/controller/operator/factory/reconcile/status.go

charts: [victoria-metrics-operator, victoria-metrics-k8s-stack]
needs: victoria-metrics-operator
failWebhook: true
deletionLosesData: false
selectors:
  - path: spec.selector.matchLabels
    kind: Pod
    namespacesAt: spec.namespaceSelector.matchNames[]
    anyNamespaceAt: spec.namespaceSelector.any
    portAt: spec.podMetricsEndpoints[].port

status:
  observedGeneration: integer
  updateStatus:
    values:
      healthy: [operational]
      ambiguous: [failed]
      paused: [ignored]
      neverWritten: [expanding, paused]
  reason: string
  conditions:
    type: conditions
    observedGeneration: true
    note: One for each VMAgent that selects it, with the same reason on success and failure.
    values:
      healthy: ["*Applied=True/ConfigParsedAndApplied"]
      ambiguous: ["*Applied=False/ConfigParsedAndApplied"]
