# Starts a labelled HelmRelease after the CloudNativePG operator, whose webhooks refuse Clusters
# and Poolers while it is down.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
