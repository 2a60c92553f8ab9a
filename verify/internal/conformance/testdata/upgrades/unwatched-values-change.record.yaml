# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
deleted:
- by: HelmRelease/shop/app
  holdsData: true
  object: PersistentVolumeClaim/shop/data
ready:
- HelmRelease/shop/app
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: a415ea760b015026
