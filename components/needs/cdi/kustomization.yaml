# Starts a labelled HelmRelease after the release that holds the CDI object. The DataVolume CRD
# and its webhooks are created at run time, so they exist only once that object is deployed.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
