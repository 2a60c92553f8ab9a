apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - backendtlspolicy/gate.yaml
  - gateway/gate.yaml
  - gatewayclass/gate.yaml
  - grpcroute/gate.yaml
  - httproute/gate.yaml
  - tcproute/gate.yaml
  - tlsroute/gate.yaml
  - udproute/gate.yaml
