# Opens a slot at the end of healthCheckExprs, creating the list if need be.
apiVersion: builtin
kind: ReplacementTransformer
metadata: {name: open-slot}
replacements:
  - sourceValue: OPEN-SLOT
    targets:
      - select: {group: helm.toolkit.fluxcd.io, labelSelector: gate.fluxgate/etcd-cluster=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
      - select: {group: kustomize.toolkit.fluxcd.io, labelSelector: gate.fluxgate/etcd-cluster=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
---
apiVersion: builtin
kind: PatchTransformer
metadata: {name: fill-slot}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/etcd-cluster=enabled}
patch: |
  - op: replace
    path: /spec/healthCheckExprs/-1
    value:
      apiVersion: etcd-operator.cozystack.io/v1alpha2
      kind: EtcdCluster
      current: |-
        spec.replicas > 0 &&
        status.?readyMembers == optional.of(spec.replicas) &&
        status.?observed.?replicas.orValue(spec.replicas) == spec.replicas &&
        (!status.?observed.?version.hasValue() || status.observed.version == spec.version) &&
        status.?conditions.orValue([]).exists(c,
          c.type == 'Available' && c.status == 'True' &&
          c.?observedGeneration == optional.of(metadata.generation)) &&
        status.?conditions.orValue([]).exists(c,
          c.type == 'Progressing' && c.status == 'False' && c.?reason.orValue('') == 'Reconciled' &&
          c.?observedGeneration == optional.of(metadata.generation))
      failed: |-
        status.?conditions.orValue([]).exists(c,
          c.type == 'Available' && c.status == 'False' &&
          c.?observedGeneration == optional.of(metadata.generation) &&
          c.?reason.orValue('') in [
            'BootstrapFailed', 'DeadlineExceeded', 'CertManagerNotInstalled',
            'AuthRequiredNotConfigured', 'AuthCredentialsRejected'])
---
# A gate lets a release fail, so failing must neither uninstall nor roll back.
apiVersion: builtin
kind: PatchTransformer
metadata: {name: retry-on-failure}
target: {group: helm.toolkit.fluxcd.io, labelSelector: gate.fluxgate/etcd-cluster=enabled}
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
