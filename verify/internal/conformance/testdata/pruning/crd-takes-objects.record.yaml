# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/infra
  holdsData: false
  object: CustomResourceDefinition//widgets.example.com
- by: Kustomization/flux-system/infra
  holdsData: false
  object: Widget/shop/first
  with: CustomResourceDefinition//widgets.example.com
notReady:
- message: 'Widget/shop/first not found: the server could not find the requested resource
    (patch widgets.example.com first)'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
- Kustomization/flux-system/infra
seal: 83c86f426ebc3cae
