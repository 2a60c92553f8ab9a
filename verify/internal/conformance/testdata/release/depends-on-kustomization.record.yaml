# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'unable to get ''flux-system/apps'' dependency: helmreleases.helm.toolkit.fluxcd.io
    "apps" not found'
  object: HelmRelease/shop/app
  ready: false
  reason: DependencyNotReady
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: ddad9644e95b5750
