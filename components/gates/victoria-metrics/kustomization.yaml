apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - vlagent/gate.yaml
  - vlcluster/gate.yaml
  - vlsingle/gate.yaml
  - vmagent/gate.yaml
  - vmalert/gate.yaml
  - vmalertmanager/gate.yaml
  - vmanomaly/gate.yaml
  - vmauth/gate.yaml
  - vmcluster/gate.yaml
  - vmsingle/gate.yaml
  - vtcluster/gate.yaml
  - vtsingle/gate.yaml
