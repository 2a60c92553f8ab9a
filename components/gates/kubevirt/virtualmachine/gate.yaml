apiVersion: builtin
kind: PatchTransformer
metadata: {name: kubevirt-virtualmachine}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/kubevirt-virtualmachine=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: kubevirt.io/v1
      kind: VirtualMachine
      current: >-
        status.?printableStatus.orValue('') == 'Running' &&
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
