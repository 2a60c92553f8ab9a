# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'Widget/shop/first dry-run failed (Invalid): Widget.example.com "first"
    is invalid: spec.size: Invalid value: 10: spec.size in body should be less than
    or equal to 9'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 90445a167bbe3dd7
