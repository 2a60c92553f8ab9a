# Starts a labelled HelmRelease after the CDI operator, which brings the CRD of the CDI object.
# A release that creates DataVolumes wants needs/cdi instead.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
