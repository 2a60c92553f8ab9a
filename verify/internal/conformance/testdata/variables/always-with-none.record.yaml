# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'post build failed for ''ConfigMap.v1.[noGrp]/settings'': envsubst error:
    variable substitution failed: variable not set (strict mode): "mode"'
  object: Kustomization/flux-system/apps
  ready: false
  reason: BuildFailed
ready:
- Kustomization/flux-system/flux-system
seal: ca45c00c3f8335e1
