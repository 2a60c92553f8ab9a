# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'ConfigMap/shop/settings dry-run failed (Forbidden): configmaps "settings"
    is forbidden: User "system:serviceaccount:flux-system:default" cannot patch resource
    "configmaps" in API group "" in the namespace "shop"'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 5c71950f9ff16c7b
