# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/apps
  holdsData: true
  object: PersistentVolumeClaim/shop/data
  replaced: true
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
- Kustomization/flux-system/late
seal: 1185c3a639a256f0
