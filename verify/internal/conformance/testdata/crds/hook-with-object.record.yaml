# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: unable
    to build kubernetes objects from release manifest: resource mapping not found
    for name: "first" namespace: "shop" from "": no matches for kind "Widget" in version
    "example.com/v1" ensure CRDs are installed first'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: f81bc1a8dda60d0c
