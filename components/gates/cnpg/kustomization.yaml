apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - cluster/gate.yaml
  - database/gate.yaml
  - databaserole/gate.yaml
  - pooler/gate.yaml
  - publication/gate.yaml
  - subscription/gate.yaml
