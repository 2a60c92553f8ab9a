# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'could not resolve ConfigMap chart values reference ''shop/settings'' with
    key ''values.yaml'': key not found'
  object: HelmRelease/shop/app
  ready: false
  reason: ValuesError
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 1917fbb5f1be1d54
