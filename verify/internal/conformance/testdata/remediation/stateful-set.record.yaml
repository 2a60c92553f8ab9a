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
  object: StatefulSet/shop/db
  replaced: true
fail:
  held:
  - StatefulSet/shop/db
  message: 'Helm install failed for release shop/app with chart app@1.0.0…: timeout
    waiting for: [StatefulSet/shop/db status: ''InProgress'']'
  object: HelmRelease/shop/app
  readyMeanwhile: false
  recovered: true
  seen: true
ready:
- HelmRelease/shop/app
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 1deb02379180682b
