# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
deleted:
- by: HelmRelease/shop/app
  holdsData: false
  hook: true
  object: Secret/shop/login
notReady:
- message: 'it would wait until its timeout; Deployment/shop/api is not ready: it
    needs Secret/shop/login, which does not exist'
  object: HelmRelease/shop/app
  ready: false
  reason: NeverReady
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 5e42a89b876d7e58
