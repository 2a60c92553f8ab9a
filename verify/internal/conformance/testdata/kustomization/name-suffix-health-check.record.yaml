# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: it would wait until its timeout
  object: Kustomization/flux-system/apps
  ready: false
  reason: NeverReady
ready:
- Kustomization/flux-system/flux-system
seal: 5a8b24a72e32825d
