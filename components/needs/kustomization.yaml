# Every dependency. Each touches only the HelmReleases labelled needs.fluxgate/NAME: enabled.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
  - cdi
  - cdi-operator
  - cert-manager
  - cloudnative-pg
  - etcd-operator
  - external-secrets
  - grafana-operator
  - keda
  - kube-prometheus-stack
  - linstor
  - mariadb-operator
  - piraeus-operator
  - plugin-barman-cloud
  - rabbitmq-cluster-operator
  - seaweedfs
  - victoria-metrics-operator
