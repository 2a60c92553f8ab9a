# Apart from cdi, whose `namespace` would rename this one.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
