# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'Service/shop/a-very-long-prefix-that-someone-thought-would-be-descriptive-web
    dry-run failed (Invalid): Service "a-very-long-prefix-that-someone-thought-would-be-descriptive-web"
    is invalid: metadata.name: Invalid value: "a-very-long-prefix-that-someone-thought-would-be-descriptive-web":
    must be no more than 63 characters'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: ac36e4176bf1adbb
