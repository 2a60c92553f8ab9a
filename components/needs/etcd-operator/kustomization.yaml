# Starts a labelled HelmRelease after etcd-operator, which brings the EtcdCluster CRD.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - needs.yaml
