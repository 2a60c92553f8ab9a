# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
deleted:
- by: HelmRelease/shop/app
  holdsData: false
  object: Deployment/shop/web
- by: Kustomization/flux-system/apps
  holdsData: false
  object: HelmRelease/shop/app
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 67211212b5807fa2
