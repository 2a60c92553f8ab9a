apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - configuration/gate.yaml
  - function/gate.yaml
  - managed/gate.yaml
  - provider/gate.yaml
  - xrd/gate.yaml
