# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
fail:
  held:
  - Deployment/shop/web
  message: 'Helm install failed for release shop/app with chart app@1.0.0…: timeout
    waiting for: [Deployment/shop/web status: ''InProgress'']'
  object: HelmRelease/shop/app
  readyMeanwhile: false
  recovered: false
  seen: true
notReady:
- message: 'Helm upgrade failed for release shop/app with chart app@1.0.0…: server-side
    apply failed for object shop/login /v1, Kind=Secret: Secret "login" is invalid:
    data: Forbidden: field is immutable when `immutable` is set'
  object: HelmRelease/shop/app
  ready: false
  reason: UpgradeFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: bbd9bc2a29cfab5d
