# Fits a one-node cluster on a laptop. Volumes use its default StorageClass.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base/cert-manager
  - ../base/cloudnative-pg
  - ../base/etcd-operator
  - ../base/grafana-operator
  - ../base/keda
  - ../base/victoria-metrics-operator
  - ../base/etcd
  - ../base/monitoring
  - ../base/postgres
components:
  - ../../components/timing/e2e
  - ../../components/retry-on-failure
  - ../../components/keep-data
  - ../../components/drift-detection
  - ../../components/gates/cert-manager
  - ../../components/gates/cnpg
  - ../../components/gates/etcd
  - ../../components/gates/grafana
  - ../../components/gates/victoria-metrics
  - ../../components/exemptions/keda-scaledobject
  - ../../components/needs
patches:
  - path: values.yaml
