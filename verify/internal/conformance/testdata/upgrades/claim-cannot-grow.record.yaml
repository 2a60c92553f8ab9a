# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'PersistentVolumeClaim/shop/data dry-run failed (Forbidden): persistentvolumeclaims
    "data" is forbidden: only dynamically provisioned pvc can be resized and the storageclass
    that provisions the pvc must support resize'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 8aa28cec107c6b02
