# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'failed early due to stalled resources: [CustomResourceDefinition/gadgets.example.com
    status: ''Failed'']'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: bcf87df8eddc16bf
