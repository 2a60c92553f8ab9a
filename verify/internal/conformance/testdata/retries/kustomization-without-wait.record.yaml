# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
fail:
  held:
  - Deployment/shop/web
  object: Kustomization/flux-system/apps
  readyMeanwhile: true
  recovered: true
  seen: false
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: e96cdbdaf19983ae
