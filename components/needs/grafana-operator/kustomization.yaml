# Starts a labelled HelmRelease after grafana-operator, which brings the Grafana CRDs.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
