# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'it would wait until its timeout; PersistentVolumeClaim/shop/data is not
    ready: its class binds it only when a pod uses it, and none does'
  object: HelmRelease/shop/app
  ready: false
  reason: NeverReady
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 1e88ae5396219a39
