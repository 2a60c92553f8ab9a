# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'Reconciliation failed terminally due to configuration error: terminal
    error: failed to evaluate dependency infra: CEL expression output type mismatch:
    expected bool, got dyn'
  object: Kustomization/flux-system/apps
  ready: false
  reason: InvalidCELExpression
ready:
- Kustomization/flux-system/flux-system
- Kustomization/flux-system/infra
seal: 4662b6f97c6f7937
