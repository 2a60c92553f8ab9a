apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - cluster/gate.yaml
  - kubeadmcontrolplane/gate.yaml
  - machinedeployment/gate.yaml
