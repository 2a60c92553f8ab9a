# Starts a labelled HelmRelease after the release that holds the LinstorCluster and its
# StorageClasses. Until then a volume claim stays Pending.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
