# Everything, with replicas. Needs three nodes that can load DRBD.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base/cert-manager
  - ../base/cloudnative-pg
  - ../base/etcd-operator
  - ../base/external-secrets
  - ../base/grafana-operator
  - ../base/keda
  - ../base/victoria-metrics-operator
  - ../base/piraeus-operator
  - ../base/plugin-barman-cloud
  - ../base/linstor
  - ../base/cdi
  - ../base/cdi-workloads
  - ../base/cosi
  - ../base/etcd
  - ../base/ingress
  - ../base/monitoring
  - ../base/postgres
  - ../base/tenant
  - ../base/vm-disk
components:
  - ../linstor-volumes
  - ../backups
  - ../../components/timing/production
  - ../../components/retry-on-failure
  - ../../components/keep-data
  - ../../components/drift-detection
  - ../../components/gates/cdi
  - ../../components/gates/cert-manager
  - ../../components/gates/cnpg
  - ../../components/gates/etcd
  - ../../components/gates/gateway-api
  - ../../components/gates/grafana
  - ../../components/gates/piraeus
  - ../../components/gates/victoria-metrics
  - ../../components/exemptions/cdi-datavolume
  - ../../components/exemptions/keda-scaledobject
  - ../../components/needs
patches:
  - path: values.yaml
