# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: error
    while running post render on files: may not add resource with an already registered
    id: ConfigMap.v1.[noGrp]/settings.shop'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 74fb8cfc02817783
