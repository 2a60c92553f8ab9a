# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: failed
    to apply CustomResourceDefinitions: failed to create CustomResourceDefinition
    widgets.example.com: server-side apply failed for object /widgets.example.com
    apiextensions.k8s.io/v1, Kind=CustomResourceDefinition: customresourcedefinitions.apiextensions.k8s.io
    "widgets.example.com" is forbidden: User "system:serviceaccount:shop:d'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 84d6d757e7266d86
