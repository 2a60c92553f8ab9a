# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'kustomize build failed: namespace transformation produces ID conflict:
    [{"apiVersion":"v1","data":{"mode":"plain"},"kind":"ConfigMap","metadata":{"annotations":{"internal.config.kubernetes.io/previousKinds":"ConfigMap","internal.config.kubernetes.io/previousNames":"settings","internal.config.kubernetes.io/previousNamespaces":"default"},"name":"settings","namespace":"shop"}}
    {"apiVersion":"v1","dat'
  object: Kustomization/flux-system/apps
  ready: false
  reason: BuildFailed
ready:
- Kustomization/flux-system/flux-system
seal: 1f465f6daa5095fe
