apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: vm-disk
resources:
  - namespace.yaml
  - release.yaml
components:
  - ../../../components/alerts
