apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - wiring.yaml
  - clusterexternalsecret/gate.yaml
  - clustersecretstore/gate.yaml
  - externalsecret/gate.yaml
  - pushsecret/gate.yaml
  - secretstore/gate.yaml
