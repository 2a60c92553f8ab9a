# Starts a labelled HelmRelease after cert-manager, whose webhook refuses Certificates and
# issuers while it is down.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
