apiVersion: builtin
kind: PatchTransformer
metadata: {name: cnpg-cluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-cluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: postgresql.cnpg.io/v1
      kind: Cluster
      current: >-
        status.?phase.orValue('') == 'Cluster in healthy state' &&
        status.?readyInstances == optional.of(spec.instances) &&
        status.?instances.orValue(spec.instances) == spec.instances &&
        status.?currentPrimary == status.?targetPrimary &&
        (!has(spec.imageName) || status.?image.orValue(spec.imageName) == spec.imageName) &&
        metadata.?annotations[?'cnpg.io/hibernation'].orValue('') != 'on' &&
        metadata.?annotations[?'cnpg.io/reconciliationLoop'].orValue('') != 'disabled'
      failed: |-
        status.?phase.orValue('') in [
          'Cluster is unrecoverable and needs manual intervention',
          'Cluster is in an unrecoverable state, needs manual intervention',
          'Invalid cluster definition',
          'Cluster cannot execute instance online upgrade due to missing architecture binary',
          'Not enough disk space']
