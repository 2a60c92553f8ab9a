# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'post build failed for ''Kustomization.v1.kustomize.toolkit.fluxcd.io/child'':
    envsubst error: variable substitution failed: variable not set (strict mode):
    "mode"'
  object: Kustomization/flux-system/apps
  ready: false
  reason: BuildFailed
- message: Kustomization/flux-system/apps has not applied it
  object: Kustomization/flux-system/child
  ready: false
  reason: NotCreated
ready:
- Kustomization/flux-system/flux-system
seal: 25db7fbd092ef63d
