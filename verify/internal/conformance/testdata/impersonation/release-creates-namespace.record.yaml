# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/shop-app with chart app@1.0.0…: server-side
    apply failed for object /shop /v1, Kind=Namespace: namespaces "shop" is forbidden:
    User "system:serviceaccount:shop:deployer" cannot patch resource "namespaces"
    in API group "" in the namespace "shop"'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: eac63e87d1cb89a6
