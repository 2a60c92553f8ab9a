# Starts a labelled HelmRelease after the VictoriaMetrics operator, whose webhook refuses all
# its kinds while it is down, scrapes and rules included.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
