# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
- Kustomization/flux-system/infra
seal: e869a510344614aa
