# Adds Helm's storage, which --bundle and releases without an inventory need.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../status
  - cluster-role.yaml
