# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release till/till-app with chart app@1.0.0…: server-side
    apply failed for object till/settings /v1, Kind=ConfigMap: namespaces "till" not
    found'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 0be14aa5b05e9192
