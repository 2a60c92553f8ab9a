apiVersion: builtin
kind: PatchTransformer
metadata: {name: external-secrets-pushsecret}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/external-secrets-pushsecret=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: external-secrets.io/v1alpha1
      kind: PushSecret
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        status.?syncedResourceVersion.orValue('').startsWith(string(metadata.generation) + '-')
