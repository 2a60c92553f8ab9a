# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/apps
  holdsData: false
  object: Secret/shop/login
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 2e9317c6363ebce8
