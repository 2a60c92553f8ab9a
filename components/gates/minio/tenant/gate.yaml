apiVersion: builtin
kind: PatchTransformer
metadata: {name: minio-tenant}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/minio-tenant=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: minio.min.io/v2
      kind: Tenant
      current: >-
        status.?currentState.orValue('') == 'Initialized' &&
        status.?healthStatus.orValue('') == 'green'
      failed: |-
        status.?currentState.orValue('') in [
          'Pool Decommissioning Not Allowed',
          'Statefulset not controlled by operator']
