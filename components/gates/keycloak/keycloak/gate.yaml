apiVersion: builtin
kind: PatchTransformer
metadata: {name: keycloak-keycloak}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/keycloak-keycloak=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: k8s.keycloak.org/v2alpha1
      kind: Keycloak
      current: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Ready' && c.?status == optional.of('True') && c.?observedGeneration == optional.of(metadata.generation)) &&
        !status.?conditions.orValue([]).exists(c, c.type == 'RollingUpdate' && c.?status == optional.of('True')) &&
        spec.?instances != optional.of(0)
