# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/apps
  holdsData: false
  object: Namespace//till
- by: Kustomization/flux-system/apps
  holdsData: true
  object: PersistentVolumeClaim/till/data
  with: Namespace//till
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: e1e59f03a4dcba3b
