apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: victoria-metrics-system
resources:
  - namespace.yaml
  - source.yaml
  - release.yaml
components:
  - ../../../components/alerts
