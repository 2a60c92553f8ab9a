# The versions that this cluster runs. A new one goes to e2e, then staging, then production.
apiVersion: v1
kind: ConfigMap
metadata:
  name: versions
  namespace: flux-system
  labels:
    reconcile.fluxcd.io/watch: Enabled
data:
  # renovate: docker quay.io/jetstack/charts/cert-manager
  CERT_MANAGER_VERSION: v1.21.1
  # renovate: helm cloudnative-pg https://cloudnative-pg.github.io/charts
  CLOUDNATIVE_PG_VERSION: 0.29.0
  # Raise it by hand: a restore needs the minor version that the operator was built with.
  ETCD_VERSION: 3.6.11
  # renovate: docker ghcr.io/cozystack/charts/etcd-operator
  ETCD_OPERATOR_VERSION: 0.5.4
  # renovate: docker docker.io/grafana/grafana
  GRAFANA_VERSION: 13.0.1
  # renovate: docker ghcr.io/grafana/helm-charts/grafana-operator
  GRAFANA_OPERATOR_VERSION: 5.24.0
  # renovate: helm keda https://kedacore.github.io/charts
  KEDA_VERSION: 2.20.2
  # renovate: docker registry.k8s.io/kube-state-metrics/kube-state-metrics
  KUBE_STATE_METRICS_VERSION: v2.17.0
  # renovate: docker ghcr.io/cloudnative-pg/postgresql
  POSTGRES_VERSION: "17.5"
  # renovate: docker ghcr.io/victoriametrics/helm-charts/victoria-metrics-operator
  VICTORIA_METRICS_OPERATOR_VERSION: 0.67.2
