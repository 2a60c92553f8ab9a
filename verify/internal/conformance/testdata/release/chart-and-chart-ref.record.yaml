# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: Kustomization/flux-system/apps has not applied it
  object: HelmRelease/shop/app
  ready: false
  reason: NotCreated
- message: 'HelmRelease/shop/app dry-run failed (Invalid): HelmRelease.helm.toolkit.fluxcd.io
    "app" is invalid: spec: Invalid value: either chart or chartRef must be set'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 5600d13a95b3b0ee
