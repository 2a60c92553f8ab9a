# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'CustomResourceDefinition/widgets.things.k8s.io dry-run failed (Invalid):
    CustomResourceDefinition.apiextensions.k8s.io "widgets.things.k8s.io" is invalid:
    metadata.annotations[api-approved.kubernetes.io]: Required value: protected groups
    must have approval annotation "api-approved.kubernetes.io", see https://github.com/kubernetes/enhancements/pull/1111'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 3ce751b67a48d9e5
