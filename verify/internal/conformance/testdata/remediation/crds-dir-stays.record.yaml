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
  object: Deployment/shop/web
  replaced: true
fail:
  held:
  - Deployment/shop/web
  message: 'Helm install failed for release shop/app with chart app@1.0.0…: timeout
    waiting for: [Deployment/shop/web status: ''InProgress'']'
  object: HelmRelease/shop/app
  readyMeanwhile: false
  recovered: true
  seen: true
ready:
- HelmRelease/shop/app
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 3aa01b95eee23e3b
