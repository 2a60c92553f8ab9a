apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: cert-manager
resources:
  - namespace.yaml
  - source.yaml
  - release.yaml
  - issuers.yaml
components:
  - ../../../components/alerts
