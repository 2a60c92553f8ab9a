# Every gate. Each touches only what is labelled gate.fluxgate/OPERATOR-KIND: enabled.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
  - cdi
  - cert-manager
  - cluster-api
  - cnpg
  - cosi
  - crossplane
  - dragonfly
  - elastic
  - etcd
  - external-secrets
  - gateway-api
  - grafana
  - kubevirt
  - mariadb
  - minio
  - piraeus
  - prometheus
  - rabbitmq
  - rook
  - sealed-secrets
  - strimzi
  - victoria-metrics
