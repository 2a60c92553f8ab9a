# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'StorageClass/fast dry-run failed (Forbidden): storageclasses.storage.k8s.io
    "fast" is forbidden: User "system:serviceaccount:shop:deployer" cannot patch resource
    "storageclasses" in API group "storage.k8s.io" at the cluster scope'
  object: Kustomization/shop/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 3202b39e34cc1852
