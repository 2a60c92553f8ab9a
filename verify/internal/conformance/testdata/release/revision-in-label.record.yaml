# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
- helm: helm.sh/helm/v4 v4.3.2
  name: helm-controller
  version: v1.6.3
notReady:
- message: 'Helm install failed for release shop/app with chart app@1.0.0…: server-side
    apply failed for object shop/settings /v1, Kind=ConfigMap: ConfigMap "settings"
    is invalid: metadata.labels: Invalid value: "app-1.0.0…": a valid label must be
    an empty string or consist of alphanumeric characters, ''-'', ''_'' or ''.'',
    and must start and end with an alphanumeric character (e.g. ''MyValue'', or ''my_value'',
    or ''12'
  object: HelmRelease/shop/app
  ready: false
  reason: InstallFailed
ready:
- Kustomization/flux-system/apps
- Kustomization/flux-system/flux-system
seal: 2a9b444dbf695ca4
