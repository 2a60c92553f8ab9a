apiVersion: builtin
kind: PatchTransformer
metadata: {name: external-secrets-clusterexternalsecret}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/external-secrets-clusterexternalsecret=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: external-secrets.io/v1
      kind: ClusterExternalSecret
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
