apiVersion: builtin
kind: PatchTransformer
metadata: {name: mariadb-user}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/mariadb-user=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: k8s.mariadb.com/v1alpha1
      kind: User
      current: |-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
