# Every gate. Each touches only what is labelled gate.fluxgate/OPERATOR-KIND: enabled.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
  - cdi
  - cnpg
  - cosi
  - etcd
  - piraeus
  - victoria-metrics
