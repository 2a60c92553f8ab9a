# Starts a labelled HelmRelease after the Piraeus operator, whose webhook refuses
# LinstorClusters while it is down. A release that only claims volumes wants needs/linstor
# instead.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
