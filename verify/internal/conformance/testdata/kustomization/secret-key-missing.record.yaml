# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'it would wait until its timeout; Deployment/shop/api is not ready: it
    needs the key user of Secret/shop/login, which does not hold it'
  object: Kustomization/flux-system/apps
  ready: false
  reason: NeverReady
ready:
- Kustomization/flux-system/flux-system
seal: 08b20bc4546e317a
