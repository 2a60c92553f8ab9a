# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
fail:
  held:
  - Deployment/shop/web
  - Job/shop/migrate
  message: 'Helm install failed for release shop/app with chart app@1.0.0…: timeout
    waiting for: [Deployment/shop/web status: ''InProgress'', Job/shop/migrate status:
    ''InProgress'']'
  object: HelmRelease/shop/app
  readyMeanwhile: false
  recovered: false
  seen: true
notReady:
- message: 'Helm upgrade failed for release shop/app with chart app@1.0.0…: failed
    to replace object: Job.batch "migrate" is invalid: [spec.selector: Required value,
    spec.template.metadata.labels: Invalid value: null: `selector` does not match
    template `labels`, spec.selector: Invalid value: null: field is immutable, spec.template:
    Invalid value: {"Spec":{"Volumes":null,"InitContainers":null,"Containers":[{"N'
  object: HelmRelease/shop/app
  ready: false
  reason: UpgradeFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 0f5b2b7db22a0396
