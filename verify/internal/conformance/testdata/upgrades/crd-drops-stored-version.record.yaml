# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'CustomResourceDefinition/widgets.example.com dry-run failed (Invalid):
    CustomResourceDefinition.apiextensions.k8s.io "widgets.example.com" is invalid:
    status.storedVersions[0]: Invalid value: "v1": missing from spec.versions; v1
    was previously a storage version, and must remain in spec.versions until a storage
    migration ensures no data remains persisted in v1 and removes v1 from status.storedVersi'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: d9af46ea160b93ea
