# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'Widget/shop/first dry-run failed (Forbidden): widgets.example.com "first"
    is forbidden: User "system:serviceaccount:shop:deployer" cannot patch resource
    "widgets" in API group "example.com" in the namespace "shop"'
  object: Kustomization/shop/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 5ec04772af17ba15
