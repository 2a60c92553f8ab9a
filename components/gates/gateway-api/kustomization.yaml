apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - gateway/gate.yaml
  - gatewayclass/gate.yaml
  - grpcroute/gate.yaml
  - httproute/gate.yaml
