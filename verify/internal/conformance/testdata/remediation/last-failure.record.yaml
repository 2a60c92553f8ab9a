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
- by: HelmRelease/shop/app
  holdsData: true
  object: PersistentVolumeClaim/shop/data
fail:
  held:
  - Deployment/shop/web
  - PersistentVolumeClaim/shop/data
  message: 'Helm install failed for release shop/app with chart app@1.0.0…: timeout
    waiting for: [PersistentVolumeClaim/shop/data status: ''InProgress'', Deployment/shop/web
    status: ''InProgress'']'
  object: HelmRelease/shop/app
  readyMeanwhile: false
  recovered: false
  seen: true
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: timeout
    waiting for: [PersistentVolumeClaim/shop/data status: ''InProgress'', Deployment/shop/web
    status: ''InProgress'']'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: f16338a5598994c4
