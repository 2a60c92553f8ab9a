# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'it would wait until its timeout; PersistentVolumeClaim/shop/data is not
    ready: its class binds it only when a pod uses it, and none does'
  object: Kustomization/flux-system/apps
  ready: false
  reason: NeverReady
ready:
- Kustomization/flux-system/flux-system
seal: 152e13883f22858c
