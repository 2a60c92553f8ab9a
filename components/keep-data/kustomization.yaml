# What holds data outlives its manifest: neither pruning nor an uninstall deletes it.
# A release or an object opts out with the label
#   keep.fluxgate/data: disabled
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - keep.yaml
