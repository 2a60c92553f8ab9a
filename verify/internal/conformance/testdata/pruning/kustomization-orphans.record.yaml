# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/flux-system
  holdsData: false
  object: Kustomization/flux-system/apps
ready:
- Kustomization/flux-system/flux-system
seal: ca2b37ee6e7cba71
