# Written by make conformance. Do not edit.
controllers:
- name: kustomize-controller
  version: v1.9.6
notReady:
- message: 'ConfigMap/shop/settings dry-run failed (Invalid): ConfigMap "settings"
    is invalid: metadata.labels: Invalid value: "shop floor": a valid label must be
    an empty string or consist of alphanumeric characters, ''-'', ''_'' or ''.'',
    and must start and end with an alphanumeric character (e.g. ''MyValue'', or ''my_value'',
    or ''12345'', regex used for validation is ''(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?'')'
  object: Kustomization/flux-system/apps
  ready: false
  reason: ReconciliationFailed
ready:
- Kustomization/flux-system/flux-system
seal: ffb30ff307c091a3
