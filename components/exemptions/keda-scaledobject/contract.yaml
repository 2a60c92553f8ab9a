version: 1
resource: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject}
role: never-settles
summary: Never waited for. Ready follows the metric source, which may come up later than the release or be down while the workload is fine.
limits:
  - A wrong trigger or scale target does not show in the release.
operator:
  name: KEDA
  repository: https://github.com/kedacore/keda
  versions: [v2.17.2, v2.20.2]
  sources:
    - apis/keda/v1alpha1/condition_types.go
    - controllers/keda/scaledobject_controller.go
    - pkg/scaling/executor/scale_scaledobjects.go

charts: [keda]
needs: keda
failWebhook: false
deletionLosesData: false
references:
  - {path: spec.scaleTargetRef.name, group: apps, kind: Deployment, kindAt: .kind, groupAt: .apiVersion, holds: nothing}
atRest:
  - {path: [metadata, annotations, autoscaling.keda.sh/paused], value: "true", meaning: paused}

status:
  hpaName: string
  scaleTargetKind: string
  scaleTargetGVKR: object
  originalReplicaCount: integer
  pausedReplicaCount: integer
  lastActiveTime: string
  health: object
  conditions:
    type: conditions
    note: No generation anywhere. Active is about load, not health.
    values:
      healthy: [Ready=True/ScaledObjectReady]
      transient: [Ready=Unknown]
      ambiguous:
        - Ready=False/ScaledObjectCheckFailed
        - Ready=False/TriggerError
        - Ready=False/ErrorGettingCurrentReplicas
        - Ready=False/HPAMetricsUnavailable
        - Ready=False/ScalingDegraded
        - Ready=Unknown/PartialTriggerError
      paused: [Paused=True/ScaledObjectPaused]
      neutral:
        - Active=Unknown
        - Active=Unknown/UnknownState
        - Active=True/ScalerActive
        - Active=False/ScalerNotActive
        - Active=False/ScalerCooldown
        - Fallback=Unknown
        - Fallback=False/NoFallbackFound
        - Fallback=True/FallbackExists
        - Paused=Unknown
        - Paused=False
        - Paused=False/ScaledObjectUnpaused
        - HPAActive=*/*
  # The rest of what the CRD declares. No gate here reads it.
  authenticationsTypes: string
  compositeScalerName: string
  externalMetricNames: list
  resourceMetricNames: list
  triggersActivity: object
  triggersTypes: string
