# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: can't access 'GitRepository/flux-system/flux-system', cross-namespace references
    have been blocked
  object: Kustomization/shop/apps
  ready: false
  reason: AccessDenied
ready:
- Kustomization/flux-system/flux-system
seal: aa6a6c34e190f88a
