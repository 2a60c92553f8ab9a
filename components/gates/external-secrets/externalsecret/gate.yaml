apiVersion: builtin
kind: PatchTransformer
metadata: {name: external-secrets-externalsecret}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/external-secrets-externalsecret=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' && c.status == 'True' &&
          !(c.?reason.orValue('') in ['SecretDeleted', 'SecretMissing', 'ResourceDeleted', 'ResourceMissing'])) &&
        (!has(status.binding) || status.binding.?name.orValue('') != '' ||
          spec.?target.?creationPolicy.orValue('') == 'None' || spec.?target.?manifest.hasValue()) &&
        (!has(status.syncedResourceVersion) ||
          status.syncedResourceVersion.startsWith(string(metadata.generation) + '-') ||
          spec.?refreshPolicy.orValue('') == 'CreatedOnce' ||
          (spec.?refreshPolicy.orValue('') != 'OnChange' &&
            has(spec.refreshInterval) && duration(spec.refreshInterval) == duration('0s')))
