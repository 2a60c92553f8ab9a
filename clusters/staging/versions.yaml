# The versions that this cluster runs. A new one goes to e2e, then staging, then production.
apiVersion: v1
kind: ConfigMap
metadata:
  name: versions
  namespace: flux-system
  labels:
    reconcile.fluxcd.io/watch: Enabled
data:
  # renovate: custom.e2e
  CERT_MANAGER_VERSION: v1.21.1
  # renovate: custom.e2e
  CLOUDNATIVE_PG_VERSION: 0.29.0
  # renovate: docker registry.k8s.io/sig-storage/objectstorage-controller
  COSI_VERSION: v0.2.2
  # renovate: docker docker.io/envoyproxy/gateway-helm
  ENVOY_GATEWAY_VERSION: v1.9.0
  # renovate: custom.e2e
  ETCD_VERSION: 3.6.11
  # renovate: custom.e2e
  ETCD_OPERATOR_VERSION: 0.5.4
  # renovate: docker ghcr.io/external-secrets/charts/external-secrets
  EXTERNAL_SECRETS_VERSION: 2.9.0
  # renovate: custom.e2e
  GRAFANA_VERSION: 13.0.1
  # renovate: custom.e2e
  GRAFANA_OPERATOR_VERSION: 5.24.0
  # renovate: helm harbor https://helm.goharbor.io
  HARBOR_VERSION: 1.19.1
  # renovate: custom.e2e
  KEDA_VERSION: 2.20.2
  # renovate: custom.e2e
  KUBE_STATE_METRICS_VERSION: v2.17.0
  # renovate: docker ghcr.io/piraeusdatastore/helm-charts/linstor-cluster
  LINSTOR_CLUSTER_VERSION: 1.1.1
  # renovate: docker ghcr.io/piraeusdatastore/piraeus-operator/piraeus
  PIRAEUS_VERSION: 2.10.2
  # renovate: custom.e2e
  POSTGRES_VERSION: "17.5"
  # renovate: helm seaweedfs https://seaweedfs.github.io/seaweedfs/helm
  SEAWEEDFS_VERSION: 4.31.0
  # renovate: custom.e2e
  VICTORIA_METRICS_OPERATOR_VERSION: 0.67.2
