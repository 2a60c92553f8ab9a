# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: GitRepository.source.toolkit.fluxcd.io "flux-system" not found
  object: Kustomization/shop/apps
  ready: false
  reason: ArtifactFailed
ready:
- Kustomization/flux-system/flux-system
seal: acaf7ccfbb5ca140
