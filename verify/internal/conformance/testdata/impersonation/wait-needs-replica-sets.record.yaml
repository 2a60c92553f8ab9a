# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: it would wait until its timeout
  object: Kustomization/shop/apps
  ready: false
  reason: NeverReady
ready:
- Kustomization/flux-system/flux-system
seal: d85a237639d89187
