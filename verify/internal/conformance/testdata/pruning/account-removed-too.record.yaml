# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/flux-system
  holdsData: false
  object: Kustomization/shop/apps
- by: Kustomization/flux-system/flux-system
  holdsData: false
  object: ServiceAccount/shop/deployer
ready:
- Kustomization/flux-system/flux-system
seal: 1fea7cf2de5d3524
