# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/apps
  holdsData: true
  object: PersistentVolumeClaim/shop/data-north
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 69f24e69c25b667f
