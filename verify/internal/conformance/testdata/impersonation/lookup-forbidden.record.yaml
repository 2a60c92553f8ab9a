# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: template:
    app/templates/configmap.yaml:4:18: executing "app/templates/configmap.yaml" at
    <lookup `v1` `Node` `` ``>: error calling lookup: nodes is forbidden: User "system:serviceaccount:shop:deployer"
    cannot list resource "nodes" in API group "" at the cluster scope'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: bd37a11c02ec57a8
