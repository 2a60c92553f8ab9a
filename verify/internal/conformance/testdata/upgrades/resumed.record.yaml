# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReadyBefore:
- message: it is suspended
  object: Kustomization/flux-system/apps
  ready: false
  reason: Suspended
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: a57b82f646b25b71
