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
  object: Deployment/shop/api
  replaced: true
- by: HelmRelease/shop/app
  holdsData: true
  object: PersistentVolumeClaim/shop/data
  replaced: true
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: timeout
    waiting for: [Deployment/shop/api status: ''InProgress'']; Deployment/shop/api
    is not ready: it needs Secret/shop/login, which does not exist'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 1969edcd8eb67b83
