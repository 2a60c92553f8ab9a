# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'post build failed for ''ConfigMap.v1.[noGrp]/settings'': substitute from
    ''ConfigMap/vars'' error: configmaps "vars" not found'
  object: Kustomization/flux-system/apps
  ready: false
  reason: BuildFailed
ready:
- Kustomization/flux-system/flux-system
seal: 66168933f6aa3989
