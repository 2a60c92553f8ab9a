apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - database/gate.yaml
  - grant/gate.yaml
  - mariadb/gate.yaml
  - user/gate.yaml
