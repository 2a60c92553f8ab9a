apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - backend/gate.yaml
  - backendtrafficpolicy/gate.yaml
  - clienttrafficpolicy/gate.yaml
  - envoyextensionpolicy/gate.yaml
  - envoypatchpolicy/gate.yaml
  - securitypolicy/gate.yaml
