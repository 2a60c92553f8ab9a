# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'CustomResourceDefinition/widget.example.com dry-run failed (Invalid):
    CustomResourceDefinition.apiextensions.k8s.io "widget.example.com" is invalid:
    metadata.name: Invalid value: "widget.example.com": must be spec.names.plural+"."+spec.group'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 6a679fada0f72561
