# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: dependency 'flux-system/infra' is not ready
  object: Kustomization/flux-system/apps
  ready: false
  reason: DependencyNotReady
- message: it is suspended
  object: Kustomization/flux-system/infra
  ready: false
  reason: Suspended
ready:
- Kustomization/flux-system/flux-system
seal: e706c777d1318c25
