# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: unable
    to continue with install: ConfigMap "settings" in namespace "shop" exists and
    cannot be imported into the current release: invalid ownership metadata; label
    validation error: missing key "app.kubernetes.io/managed-by": must be set to "Helm";
    annotation validation error: missing key "meta.helm.sh/release-name": must be
    set to "a'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 42a407d68ae21cab
