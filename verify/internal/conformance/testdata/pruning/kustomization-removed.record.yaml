# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/flux-system
  holdsData: false
  object: Kustomization/flux-system/apps
- by: Kustomization/flux-system/apps
  holdsData: true
  object: PersistentVolumeClaim/shop/data
ready:
- Kustomization/flux-system/flux-system
seal: 592dfa79ca0893bf
