apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tenant
resources:
  - namespace.yaml
  - account.yaml
  - limits.yaml
  - release.yaml
components:
  - ../../../components/alerts
