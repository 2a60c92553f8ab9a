# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'kustomization path not found: stat …/apps: no such file or directory'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ArtifactFailed
ready:
- Kustomization/flux-system/flux-system
seal: 458b69eb374ade83
