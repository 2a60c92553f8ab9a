# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'kustomization path not found: stat …/app: no such file or directory'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ArtifactFailed
ready:
- Kustomization/flux-system/flux-system
seal: f2371ed5a5133df0
