version: 1
resource: {apiVersion: operator.victoriametrics.com/v1, kind: VMAnomaly}
role: workload
summary: Waits for `operational`, which the operator writes once every shard is rolled out and ready.
limits:
  - The operator retries `failed`, and writes it for a late Secret or a slow start too, so a lasting fault ends in a timeout.
  - Zero replicas count as operational.
operator:
  name: VictoriaMetrics operator
  repository: https://github.com/VictoriaMetrics/operator
  versions: [v0.74.1]
  sources:
    - api/operator/v1beta1/vmextra_types.go
    - internal/controller/operator/controllers.go
    - internal/controller/operator/factory/reconcile/

charts: [victoria-metrics-operator, victoria-metrics-k8s-stack]
needs: victoria-metrics-operator
failWebhook: true
deletionLosesData: false # The StatefulSet's claims stay by default.
references:
  - {path: spec.storage.volumeClaimTemplate.spec.storageClassName, group: storage.k8s.io, kind: StorageClass}
atRest:
  - {path: [spec, paused], value: "true", meaning: paused}

status:
  observedGeneration: {type: integer, note: Written with every outcome.}
  updateStatus:
    values:
      healthy: [operational]
      transient: [expanding]
      ambiguous: [failed]
      paused: [paused]
  reason: string
  lastAppliedSpec: object
  shards: integer
neverWritten: [conditions]
