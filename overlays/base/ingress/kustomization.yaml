apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: ingress
resources:
  - namespace.yaml
  - source.yaml
  - controller.yaml
  - release.yaml
components:
  - ../../../components/alerts
