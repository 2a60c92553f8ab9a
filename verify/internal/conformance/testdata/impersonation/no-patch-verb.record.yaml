# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'ConfigMap/shop/settings dry-run failed (Forbidden): configmaps "settings"
    is forbidden: User "system:serviceaccount:shop:deployer" cannot patch resource
    "configmaps" in API group "" in the namespace "shop"'
  object: Kustomization/shop/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 5b8dc0cd1bdfdfea
