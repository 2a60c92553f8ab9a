# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: error
    while running post render on files: map[string]interface {}(nil): yaml: unmarshal
    errors: line 12: mapping key "mode" already defined at line 11'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: c212bf9c8ec81b6f
