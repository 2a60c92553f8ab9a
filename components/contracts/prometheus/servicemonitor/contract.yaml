version: 1
resource: {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor}
role: configuration
summary: Holds scrape targets for a Prometheus. There is nothing to wait for, and by default no status.
operator:
  name: Prometheus operator
  repository: https://github.com/prometheus-operator/prometheus-operator
  versions: [v0.93.0]
  sources:
    - example/prometheus-operator-crd/monitoring.coreos.com_servicemonitors.yaml

charts: [kube-prometheus-stack, prometheus-operator-crds]
needs: kube-prometheus-stack
failWebhook: false
deletionLosesData: false
selectors:
  - path: spec.selector.matchLabels
    kind: Service
    namespacesAt: spec.namespaceSelector.matchNames[]
    anyNamespaceAt: spec.namespaceSelector.any
    portAt: spec.endpoints[].port

status:
  bindings: list
