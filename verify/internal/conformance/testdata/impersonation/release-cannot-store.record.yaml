# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Could not determine release state: failed to retrieve last release from
    storage: query: failed to query with labels: secrets is forbidden: User "system:serviceaccount:shop:deployer"
    cannot list resource "secrets" in API group "" in the namespace "shop"'
  object: HelmRelease/shop/app
  ready: false
  reason: StateError
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: ab63ace5fc6803ee
