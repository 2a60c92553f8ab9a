# Production without virtual machine disks, at a smaller size. Needs two nodes that can load DRBD.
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
  - ../base/linstor
  - ../base/cosi
  - ../base/etcd
  - ../base/ingress
  - ../base/monitoring
  - ../base/postgres
  - ../base/tenant
components:
  - ../linstor-volumes
  - ../../components/timing/production
  - ../../components/retry-on-failure
  - ../../components/keep-data
  - ../../components/drift-detection
  - ../../components/gates/cert-manager
  - ../../components/gates/cnpg
  - ../../components/gates/etcd
  - ../../components/gates/gateway-api
  - ../../components/gates/grafana
  - ../../components/gates/piraeus
  - ../../components/gates/victoria-metrics
  - ../../components/exemptions/keda-scaledobject
  - ../../components/needs
patches:
  - path: values.yaml
