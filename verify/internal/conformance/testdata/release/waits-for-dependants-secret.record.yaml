# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'it would wait until its timeout; Deployment/shop/api is not ready: it
    needs Secret/shop/login, which does not exist'
  object: HelmRelease/shop/app
  ready: false
  reason: NeverReady
- message: dependency 'shop/app' is not ready
  object: HelmRelease/shop/late
  ready: false
  reason: DependencyNotReady
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 5cb26fcffadcefc0
