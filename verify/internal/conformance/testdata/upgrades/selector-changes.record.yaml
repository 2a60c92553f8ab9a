# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'Deployment/shop/web dry-run failed (Invalid): Deployment.apps "web" is
    invalid: spec.selector: Invalid value: {"matchLabels":{"app":"web","tier":"front"}}:
    field is immutable'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 6328b7129ff14950
