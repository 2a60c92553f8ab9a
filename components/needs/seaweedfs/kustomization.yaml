# Starts a labelled HelmRelease after SeaweedFS, which brings the COSI driver and the classes
# that BucketClaims and BucketAccesses name.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
