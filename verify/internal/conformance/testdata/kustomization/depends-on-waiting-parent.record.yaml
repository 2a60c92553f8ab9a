# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: it would wait until its timeout
  object: Kustomization/flux-system/apps
  ready: false
  reason: NeverReady
- message: dependency 'flux-system/apps' is not ready
  object: Kustomization/flux-system/child
  ready: false
  reason: DependencyNotReady
ready:
- Kustomization/flux-system/flux-system
seal: 1525c12c7ac5a2af
