apiVersion: builtin
kind: PatchTransformer
metadata: {name: cdi-cdi}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cdi-cdi=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: cdi.kubevirt.io/v1beta1
      kind: CDI
      current: >-
        status.?phase.orValue('') == 'Deployed' &&
        status.?observedVersion == status.?targetVersion &&
        status.?conditions.orValue([]).exists(c, c.type == 'Available' && c.status == 'True') &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Degraded' && c.status == 'True')
      failed: >-
        status.?phase.orValue('') == 'Error'
