version: 1
resource: {apiVersion: keda.sh/v1alpha1, kind: ScaledJob}
role: never-settles
summary: Never waited for. Ready follows the queue or metric that starts the Jobs, which may come up later than the release.
limits:
  - A wrong trigger does not show in the release.
operator:
  name: KEDA
  repository: https://github.com/kedacore/keda
  versions: [v2.20.2]
  sources:
    - apis/keda/v1alpha1/scaledjob_types.go
    - controllers/keda/scaledjob_controller.go
    - pkg/scaling/executor/scale_jobs.go

charts: [keda]
needs: keda
failWebhook: false
deletionLosesData: false
atRest:
  - {path: [metadata, annotations, autoscaling.keda.sh/paused], value: "true", meaning: paused}

status:
  lastActiveTime: string
  conditions:
    type: conditions
    note: No generation anywhere. Active is about load, not health.
    values:
      healthy: [Ready=True/ScaledJobReady]
      transient: [Ready=Unknown]
      ambiguous: [Ready=False/ScaledJobCheckFailed, Ready=False/TriggerError, Ready=Unknown/PartialTriggerError]
      paused: [Paused=True/ScaledJobPaused]
      neutral:
        - Active=Unknown
        - Active=Unknown/UnknownState
        - Active=True/ScalerActive
        - Active=False/ScalerNotActive
        - Fallback=Unknown
        - Paused=Unknown
        - Paused=False
        - Paused=False/ScaledJobUnpaused
  # The rest of what the CRD declares. No gate here reads it.
  Paused: string
  authenticationsTypes: string
  externalMetricNames: list
  triggersActivity: object
  triggersTypes: string
