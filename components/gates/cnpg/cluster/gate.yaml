# Opens a slot at the end of healthCheckExprs, creating the list if need be.
apiVersion: builtin
kind: ReplacementTransformer
metadata: {name: open-slot}
replacements:
  - sourceValue: OPEN-SLOT
    targets:
      - select: {group: helm.toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-cluster=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
      - select: {group: kustomize.toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-cluster=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
---
apiVersion: builtin
kind: PatchTransformer
metadata: {name: fill-slot}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-cluster=enabled}
patch: |
  - op: replace
    path: /spec/healthCheckExprs/-1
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
---
# A gate lets a release fail, so failing must neither uninstall nor roll back.
apiVersion: builtin
kind: PatchTransformer
metadata: {name: retry-on-failure}
target: {group: helm.toolkit.fluxcd.io, labelSelector: gate.fluxgate/cnpg-cluster=enabled}
patch: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: any}
  spec:
    waitStrategy:
      name: poller
    install:
      strategy: {name: RetryOnFailure, retryInterval: 30s}
      remediation: null
    upgrade:
      strategy: {name: RetryOnFailure, retryInterval: 30s}
      remediation: null
      cleanupOnFail: false
