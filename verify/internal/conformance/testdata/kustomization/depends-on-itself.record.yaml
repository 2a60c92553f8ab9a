# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: dependency 'flux-system/apps' is not ready
  object: Kustomization/flux-system/apps
  ready: false
  reason: DependencyNotReady
ready:
- Kustomization/flux-system/flux-system
seal: 30a193cf710f0d96
