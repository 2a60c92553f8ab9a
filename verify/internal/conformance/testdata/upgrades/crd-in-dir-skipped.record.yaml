# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm upgrade failed for release shop/app with chart app@1.0.0…: server-side
    apply failed for object shop/first example.com/v1, Kind=Widget: Widget.example.com
    "first" is invalid: spec.size: Invalid value: 10: spec.size in body should be
    less than or equal to 9'
  object: HelmRelease/shop/app
  ready: false
  reason: UpgradeFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 1dc15b1c6e75693d
