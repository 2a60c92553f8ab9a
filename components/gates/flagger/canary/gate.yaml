apiVersion: builtin
kind: PatchTransformer
metadata: {name: flagger-canary}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/flagger-canary=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: flagger.app/v1beta1
      kind: Canary
      current: |-
        status.?phase.orValue('') in ['Initialized', 'Succeeded']
