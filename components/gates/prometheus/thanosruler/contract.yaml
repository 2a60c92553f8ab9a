version: 1
resource: {apiVersion: monitoring.coreos.com/v1, kind: ThanosRuler}
role: workload
summary: Waits for Available and Reconciled at the present generation, with every pod on the new revision.
limits:
  - A failed reconciliation is retried, so it ends in a timeout.
  - The generation is stamped when the status is computed, so just after an edit it can carry the result of the pass before.
operator:
  name: Prometheus operator
  repository: https://github.com/prometheus-operator/prometheus-operator
  versions: [v0.93.0]
  sources:
    - pkg/operator/status.go
    - pkg/operator/statefulset_reporter.go
    - pkg/thanos/operator.go

charts: [kube-prometheus-stack, prometheus-operator-crds]
createdBy:
  - {chart: kube-prometheus-stack, enabledAt: thanosRuler.enabled}
needs: kube-prometheus-stack
failWebhook: false
deletionLosesData: false # The StatefulSet's claims stay by default.
produces:
  - {kind: Service, prefix: thanos-ruler-operated}
references:
  - {path: spec.storage.volumeClaimTemplate.spec.storageClassName, group: storage.k8s.io, kind: StorageClass}
atRest:
  - {path: [spec, paused], value: "true", meaning: paused}
  - {path: [spec, replicas], value: "0", meaning: scaled to zero}
waitsFor:
  - {what: a person to delete its pods after each edit, if: [spec.updateStrategy.type=OnDelete], timeline: on-delete}

status:
  paused: boolean
  replicas: {type: integer, note: The counters are written even when zero.}
  updatedReplicas: integer
  availableReplicas: integer
  unavailableReplicas: integer
  conditions:
    type: conditions
    observedGeneration: true
    note: There is no Ready. Available counts ready pods of any revision, and its status can be Degraded.
    values:
      healthy:
        - Available=True
        - Reconciled=True
        - Reconciled=True/NoSelectedResources
        - Reconciled=True/DeprecatedFieldsInUse
      transient:
        - Available=False/StatefulSetNotFound
        - Available=False/NoPodReady
        - Available=Degraded/SomePodsNotReady
        - Reconciled=Unknown/NotFound
      ambiguous: [Reconciled=False/ReconciliationFailed]
