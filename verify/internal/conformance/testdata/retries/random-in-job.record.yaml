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
- message: 'Helm upgrade failed for release shop/app with chart app@1.0.0…: server-side
    apply failed for object shop/migrate batch/v1, Kind=Job: Job.batch "migrate" is
    invalid: spec.template: Invalid value: {"labels":{"batch.kubernetes.io/controller-uid":"…","batch.kubernetes.io/job-name":"migrate","controller-uid":"…","job-name":"migrate"},"annotations":{"run":"AznARiHq"},"Spec":{"Volumes":null,"InitContaine'
  object: HelmRelease/shop/app
  ready: false
  reason: UpgradeFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: dbbd4c7bf680d0f3
