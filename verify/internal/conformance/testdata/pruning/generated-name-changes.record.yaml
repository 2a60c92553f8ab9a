# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/apps
  holdsData: false
  object: ConfigMap/shop/settings-64hc9d59t9
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 39422f7a56d42d9e
