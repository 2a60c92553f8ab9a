# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: Kustomization/flux-system/flux-system has not applied it
  object: Kustomization/flux-system/apps
  ready: false
  reason: NotCreated
- message: 'Kustomization/flux-system/apps dry-run failed (Invalid): Kustomization.kustomize.toolkit.fluxcd.io
    "apps" is invalid: spec.interval: Invalid value: "1d": spec.interval in body should
    match ''^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$'''
  object: Kustomization/flux-system/flux-system
  ready: false
  reason: ReconciliationFailed
seal: 20faaff5f6188982
