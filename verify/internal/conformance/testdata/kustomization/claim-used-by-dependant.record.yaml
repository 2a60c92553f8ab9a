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
- message: dependency 'flux-system/apps' is not ready
  object: Kustomization/flux-system/late
  ready: false
  reason: DependencyNotReady
ready:
- Kustomization/flux-system/flux-system
seal: 4c34fb85e7994f1d
