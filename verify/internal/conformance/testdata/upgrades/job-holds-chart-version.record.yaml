# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm upgrade failed for release shop/app with chart app@1.0.0…: server-side
    apply failed for object shop/migrate batch/v1, Kind=Job: Job.batch "migrate" is
    invalid: spec.template: Invalid value: {"labels":{"batch.kubernetes.io/controller-uid":"…","batch.kubernetes.io/job-name":"migrate","controller-uid":"…","job-name":"migrate"},"annotations":{"chart":"1.0.0…"},"Spec":{"Volumes":null,"InitContaine'
  object: HelmRelease/shop/app
  ready: false
  reason: UpgradeFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 567015c15f6cee01
