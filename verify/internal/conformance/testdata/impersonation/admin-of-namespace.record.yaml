# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
ready:
- Kustomization/flux-system/flux-system
- Kustomization/shop/apps
seal: fec3163b7d21bee4
