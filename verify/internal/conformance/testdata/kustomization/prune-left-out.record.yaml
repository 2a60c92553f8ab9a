# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: Kustomization/flux-system/flux-system has not applied it
  object: Kustomization/flux-system/apps
  ready: false
  reason: NotCreated
- message: 'Kustomization/flux-system/apps dry-run failed (Invalid): Kustomization.kustomize.toolkit.fluxcd.io
    "apps" is invalid: [spec.prune: Required value, <nil>: Invalid value: null: some
    validation rules were not checked because the object was invalid; correct the
    existing errors to complete validation]'
  object: Kustomization/flux-system/flux-system
  ready: false
  reason: ReconciliationFailed
seal: 68ffc285ca95de55
