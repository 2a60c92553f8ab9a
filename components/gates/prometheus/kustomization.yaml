apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - alertmanager/gate.yaml
  - prometheus/gate.yaml
  - prometheusagent/gate.yaml
  - thanosruler/gate.yaml
