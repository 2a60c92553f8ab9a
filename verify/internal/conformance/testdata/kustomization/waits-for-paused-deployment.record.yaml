# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'it would wait until its timeout; Deployment/shop/api is not ready: it
    needs Secret/shop/login, which does not exist'
  object: Kustomization/flux-system/apps
  ready: false
  reason: NeverReady
- message: dependency 'flux-system/apps' is not ready
  object: Kustomization/flux-system/late
  ready: false
  reason: DependencyNotReady
ready:
- Kustomization/flux-system/flux-system
seal: d966b69b0c43d8a9
