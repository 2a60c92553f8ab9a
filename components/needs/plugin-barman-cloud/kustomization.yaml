# Starts a labelled HelmRelease after CloudNativePG's backup plugin, which brings the ObjectStore CRD.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
