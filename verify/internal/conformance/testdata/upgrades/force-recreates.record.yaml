# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/apps
  holdsData: false
  object: Deployment/shop/web
  replaced: true
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 69a66448f6deb29e
