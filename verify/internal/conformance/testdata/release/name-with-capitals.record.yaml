# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/ShopApp with chart app@1.0.0…: release
    name check failed: release name "ShopApp": invalid release name, must match regex
    ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$ and the length
    must not be longer than 53'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 0481f64fd8a5ecaa
