# Reports the failures of Flux's own Kustomizations and sources.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: flux-system
components:
  - ../../../components/alerts
