# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
deleted:
- by: Kustomization/flux-system/apps
  holdsData: true
  object: PersistentVolumeClaim/shop/rows-db-0
  with: StatefulSet/shop/db
- by: Kustomization/flux-system/apps
  holdsData: true
  object: StatefulSet/shop/db
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 5d3c581bd5c62412
