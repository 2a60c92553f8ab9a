# Everything, with replicas. Needs three nodes that can load DRBD.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base/cert-manager
  - ../base/cloudnative-pg
  - ../base/etcd-operator
  - ../base/grafana-operator
  - ../base/keda
  - ../base/victoria-metrics-operator
  - ../base/piraeus-operator
  - ../base/linstor
  - ../base/cdi
  - ../base/cosi
  - ../base/etcd
  - ../base/ingress
  - ../base/monitoring
  - ../base/postgres
  - ../base/tenant
  - ../base/vm-disk
components:
  - ../linstor-volumes
  - ../../components/timing/production
  - ../../components/retry-on-failure
  - ../../components/gates/cdi
  - ../../components/gates/cert-manager
  - ../../components/gates/cnpg
  - ../../components/gates/etcd
  - ../../components/gates/grafana
  - ../../components/gates/piraeus
  - ../../components/gates/victoria-metrics
  - ../../components/exemptions
  - ../../components/needs
patches:
  - path: values.yaml
