# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'Service/shop/web dry-run failed (Invalid): Service "web" is invalid: spec.clusterIPs[0]:
    Invalid value: ["None"]: may not change once set'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: a57f44865499bdce
