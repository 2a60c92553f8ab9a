# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: server-side
    apply failed for object shop/web apps/v1, Kind=Deployment: failed to create typed
    patch object (shop/web; apps/v1, Kind=Deployment): .spec.template.spec.containers[name="main"].env:
    duplicate entries for key [name="A"]'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 7ac6cc7703d0244b
