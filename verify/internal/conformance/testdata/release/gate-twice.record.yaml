# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Reconciliation failed terminally due to configuration error: duplicate
    custom health check for GroupKind Widget.example.com at healthchecks[1]'
  object: HelmRelease/shop/app
  ready: false
  reason: InvalidCELExpression
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: f427b302f6791d57
