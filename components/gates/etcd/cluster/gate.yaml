apiVersion: builtin
kind: PatchTransformer
metadata: {name: etcd-cluster}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/etcd-cluster=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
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
