version: 1
resource: {apiVersion: operator.victoriametrics.com/v1, kind: VLCluster}
role: workload
summary: Waits for `operational`, which the operator writes once vlstorage, vlselect and vlinsert are rolled out and ready.
limits:
  - In an update of a Deployment the operator counts old pods as ready. With one replica, a new pod that crashes still gives `operational`. A rolling update with a `maxSurge` of 0 avoids that.
  - The operator retries `failed`, and writes it for a late Secret or a slow start too, so a lasting fault ends in a timeout.
  - Zero replicas count as operational.
operator:
  name: VictoriaMetrics operator
  repository: https://github.com/VictoriaMetrics/operator
  versions: [v0.68.4, v0.74.1]
  sources:
    - api/operator/v1beta1/vmextra_types.go
    - internal/controller/operator/controllers.go
    - internal/controller/operator/factory/reconcile/

charts: [victoria-metrics-operator, victoria-metrics-k8s-stack]
createdBy:
  - {chart: victoria-metrics-k8s-stack, enabledAt: vlcluster.enabled}
needs: victoria-metrics-operator
failWebhook: true
deletionLosesData: false # The claims of vlstorage stay, unless a retention policy says otherwise.
references:
  - {path: spec.vlstorage.storage.volumeClaimTemplate.spec.storageClassName, group: storage.k8s.io, kind: StorageClass}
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
neverWritten: [conditions]
