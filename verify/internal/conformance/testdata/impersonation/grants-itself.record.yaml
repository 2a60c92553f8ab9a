# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'RoleBinding/shop/deployer dry-run failed (Forbidden): rolebindings.rbac.authorization.k8s.io
    "deployer" is forbidden: User "system:serviceaccount:shop:deployer" cannot patch
    resource "rolebindings" in API group "rbac.authorization.k8s.io" in the namespace
    "shop"'
  object: Kustomization/shop/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 2df4e659b506c718
