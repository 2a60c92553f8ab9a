apiVersion: builtin
kind: PatchTransformer
metadata: {name: mariadb-mariadb}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/mariadb-mariadb=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: k8s.mariadb.com/v1alpha1
      kind: MariaDB
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' && c.status == 'True' && c.?reason.orValue('') != 'PendingUpdate') &&
        (!has(status.replicas) || status.replicas == spec.replicas)
