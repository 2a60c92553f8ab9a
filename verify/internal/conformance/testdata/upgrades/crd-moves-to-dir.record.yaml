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
  object: CustomResourceDefinition//widgets.example.com
- by: HelmRelease/shop/app
  holdsData: false
  object: Widget/shop/first
  with: CustomResourceDefinition//widgets.example.com
notReady:
- message: 'Widget/shop/first not found: the server could not find the requested resource
    (patch widgets.example.com first)'
  object: Kustomization/flux-system/late
  ready: false
  reason: ReconciliationFailed
ready:
- HelmRelease/shop/app
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 7b4ac8a079af8c89
