apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - vlcluster/gate.yaml
  - vmagent/gate.yaml
  - vmalert/gate.yaml
  - vmalertmanager/gate.yaml
  - vmauth/gate.yaml
  - vmcluster/gate.yaml
  - vmsingle/gate.yaml
  - vtcluster/gate.yaml
  - vtsingle/gate.yaml
