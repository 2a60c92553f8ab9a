version: 1
resource: {apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule}
role: configuration
summary: Holds rules for a Prometheus. There is nothing to wait for, and by default no status.
operator:
  name: Prometheus operator
  repository: https://github.com/prometheus-operator/prometheus-operator
  versions: [v0.93.0]
  sources:
    - example/prometheus-operator-crd/monitoring.coreos.com_prometheusrules.yaml

charts: [kube-prometheus-stack, prometheus-operator-crds]
needs: kube-prometheus-stack
failWebhook: true # kube-prometheus-stack ignores failures only during its first install.
deletionLosesData: false
embeds:
  - {path: "spec.groups[].rules[].expr", language: promql}

status:
  bindings: list
