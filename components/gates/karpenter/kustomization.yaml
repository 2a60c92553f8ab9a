apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - ec2nodeclass/gate.yaml
  - nodepool/gate.yaml
