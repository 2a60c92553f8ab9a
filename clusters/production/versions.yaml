# The versions that this cluster runs. A new one goes to e2e, then staging, then production.
apiVersion: v1
kind: ConfigMap
metadata:
  name: versions
  namespace: flux-system
  labels:
    reconcile.fluxcd.io/watch: Enabled
data:
  # renovate: helm plugin-barman-cloud https://cloudnative-pg.github.io/charts
  BARMAN_CLOUD_VERSION: 0.7.0
  # renovate: custom.staging
  CERT_MANAGER_VERSION: v1.21.1
  # renovate: custom.staging
  CLOUDNATIVE_PG_VERSION: 0.29.0
  # renovate: custom.staging
  COSI_VERSION: v0.2.2
  # renovate: github-releases cozystack/cozystack
  COZYSTACK_VERSION: v1.6.2
  # renovate: custom.staging
  ENVOY_GATEWAY_VERSION: v1.9.0
  # renovate: custom.staging
  ETCD_VERSION: 3.6.11
  # renovate: custom.staging
  ETCD_OPERATOR_VERSION: 0.5.4
  # renovate: custom.staging
  EXTERNAL_SECRETS_VERSION: 2.9.0
  # renovate: custom.staging
  GRAFANA_VERSION: 13.0.1
  # renovate: custom.staging
  GRAFANA_OPERATOR_VERSION: 5.24.0
  # renovate: custom.staging
  HARBOR_VERSION: 1.19.1
  # renovate: custom.staging
  KEDA_VERSION: 2.20.2
  # renovate: docker registry.k8s.io/kubectl
  KUBECTL_VERSION: v1.34.1
  # renovate: custom.staging
  KUBE_STATE_METRICS_VERSION: v2.17.0
  # renovate: custom.staging
  LINSTOR_CLUSTER_VERSION: 1.1.1
  # renovate: custom.staging
  PIRAEUS_VERSION: 2.10.2
  # renovate: custom.staging
  POSTGRES_VERSION: "17.5"
  # renovate: custom.staging
  SEAWEEDFS_VERSION: 4.31.0
  # renovate: custom.staging
  VICTORIA_METRICS_OPERATOR_VERSION: 0.67.2
