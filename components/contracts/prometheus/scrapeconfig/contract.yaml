version: 1
resource: {apiVersion: monitoring.coreos.com/v1alpha1, kind: ScrapeConfig}
role: configuration
summary: Holds a scrape configuration for a Prometheus. There is nothing to wait for, and by default no status.
operator:
  name: Prometheus operator
  repository: https://github.com/prometheus-operator/prometheus-operator
  versions: [v0.93.0]
  sources:
    - example/prometheus-operator-crd/monitoring.coreos.com_scrapeconfigs.yaml

charts: [kube-prometheus-stack, prometheus-operator-crds]
needs: kube-prometheus-stack
failWebhook: false
deletionLosesData: false

status:
  bindings: list
