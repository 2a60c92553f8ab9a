# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'Role/shop/everything dry-run failed (Forbidden): roles.rbac.authorization.k8s.io
    "everything" is forbidden: user "system:serviceaccount:shop:deployer" (groups=["system:serviceaccounts"
    "system:serviceaccounts:shop" "system:authenticated"]) is attempting to grant
    RBAC permissions not currently held: {APIGroups:["*"], Resources:["*"], Verbs:["*"]}'
  object: Kustomization/shop/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: 669f9e5789381510
