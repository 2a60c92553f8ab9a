apiVersion: builtin
kind: PatchTransformer
metadata: {name: mariadb-grant}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/mariadb-grant=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: k8s.mariadb.com/v1alpha1
      kind: Grant
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
