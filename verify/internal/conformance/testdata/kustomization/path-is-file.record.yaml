# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'open …/apps/configmap.yaml/kustomization.yaml: not a directory remove
    …/apps/configmap.yaml/kustomization.yaml: not a directory'
  object: Kustomization/flux-system/apps
  ready: false
  reason: BuildFailed
ready:
- Kustomization/flux-system/flux-system
seal: ccf031b4c8c3baee
