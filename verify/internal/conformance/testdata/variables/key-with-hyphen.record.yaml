# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'post build failed for ''ConfigMap.v1.[noGrp]/settings'': envsubst error:
    ''log-level'' var name is invalid, must match ''^[_[:alpha:]][_[:alpha:][:digit:]]*$'''
  object: Kustomization/flux-system/apps
  ready: false
  reason: BuildFailed
ready:
- Kustomization/flux-system/flux-system
seal: c21f83e9f98e8863
