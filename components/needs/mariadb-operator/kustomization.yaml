# Starts a labelled HelmRelease after mariadb-operator, whose webhook refuses MariaDBs while it
# is down.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
