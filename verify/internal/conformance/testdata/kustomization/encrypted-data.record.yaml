# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: Secret/shop/login is SOPS encrypted, configuring decryption is required
    for this secret to be reconciled
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: c0cbe2e426cba952
