# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'HelmChart ''flux-system/shop-app'' is not ready: does not have an artifact'
  object: HelmRelease/shop/app
  ready: false
  reason: SourceNotReady
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: d383f6d740c8f122
