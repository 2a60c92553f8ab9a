# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'it would wait until its timeout; Job/shop/migrate is not ready: it needs
    ServiceAccount/shop/deployer, which does not exist'
  object: HelmRelease/shop/app
  ready: false
  reason: NeverReady
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 03429bab5f6d14dd
