# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/child
- Kustomization/flux-system/flux-system
seal: f97a9caa31bb67c8
