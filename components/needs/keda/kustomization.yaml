# Starts a labelled HelmRelease after KEDA, which brings the ScaledObject CRD.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
