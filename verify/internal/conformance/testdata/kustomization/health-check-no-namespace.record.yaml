# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: health check failed after … resource Deployment.apps web is namespace scoped,
    but namespace is not set
  object: Kustomization/flux-system/apps
  ready: false
  reason: HealthCheckFailed
ready:
- Kustomization/flux-system/flux-system
seal: a616ed7db83acdc0
