# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'ConfigMap/shop/settings dry-run failed: failed to create typed patch object
    (shop/settings; /v1, Kind=ConfigMap): .data.port: expected string, got &value.valueUnstructured{Value:8080}'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 8a103046698b3904
