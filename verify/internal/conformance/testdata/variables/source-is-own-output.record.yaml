# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'post build failed for ''ConfigMap.v1.[noGrp]/settings'': substitute from
    ''Secret/login'' error: secrets "login" not found'
  object: Kustomization/flux-system/apps
  ready: false
  reason: BuildFailed
ready:
- Kustomization/flux-system/flux-system
seal: c60e5a6a2a39d970
