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
- message: 'Widget/shop/first dry-run failed: no matches for kind "Widget" in version
    "example.com/v1"'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: a2afd094b9bfcc1a
