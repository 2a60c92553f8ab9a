# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'could not resolve Secret chart values reference ''shop/login'' with key
    ''values.yaml'': secrets "login" not found'
  object: HelmRelease/shop/app
  ready: false
  reason: ValuesError
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: e620672520e42993
