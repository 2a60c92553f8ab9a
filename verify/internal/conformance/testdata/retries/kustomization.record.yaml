# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
fail:
  held:
  - Deployment/shop/web
  - PersistentVolumeClaim/shop/data
  message: 'health check failed after … timeout waiting for: [Deployment/shop/web
    status: ''InProgress'', PersistentVolumeClaim/shop/data status: ''InProgress'']'
  object: Kustomization/flux-system/apps
  readyMeanwhile: false
  recovered: true
  seen: true
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 8a969394856f33c4
