apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: cdi
resources:
  - namespace.yaml
  - source.yaml
  - operator.yaml
  - release.yaml
components:
  - ../../../components/alerts
