# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/apps
  holdsData: false
  object: StatefulSet/shop/db
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 83c3dd08eb60662c
