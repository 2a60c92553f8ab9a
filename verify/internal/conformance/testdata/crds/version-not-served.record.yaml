# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'Widget/shop/first dry-run failed: no matches for kind "Widget" in version
    "example.com/v2"'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 329ce0d19eb471b7
