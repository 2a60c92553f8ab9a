# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'PersistentVolumeClaim/shop/data dry-run failed (Invalid): PersistentVolumeClaim
    "data" is invalid: spec.resources.requests.storage: Forbidden: field can not be
    less than status.capacity'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 9bdf92f76d766ca3
