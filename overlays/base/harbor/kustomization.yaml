apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: harbor
resources:
  - namespace.yaml
  - source.yaml
  - data.yaml
  - credentials.yaml
  - release.yaml
components:
  - ../../../components/alerts
