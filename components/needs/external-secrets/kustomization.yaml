# Starts a labelled HelmRelease after the External Secrets operator, whose webhook refuses
# ExternalSecrets and stores while it is down.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
