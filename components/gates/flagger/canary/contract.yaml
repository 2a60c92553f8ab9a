version: 1
resource: {apiVersion: flagger.app/v1beta1, kind: Canary}
role: workload
auxiliary: true
summary: Waits until the primary is initialized, or the analysis has ended in a promotion.
limits:
  - There is no generation, and Flagger looks at the target once per interval. Until then a new revision passes on the old status.
  - "`Failed` stays until Flagger has seen the next revision, so the gate cannot fail on it. A rollback ends in a timeout."
  - An analysis may take longer than the default timeout.
operator:
  name: Flagger
  repository: https://github.com/fluxcd/flagger
  versions: [v1.44.0]
  sources:
    - pkg/canary/status.go
    - pkg/controller/scheduler.go

charts: [flagger]
failWebhook: false
deletionLosesData: false
produces:
  - {kind: Service, nameFrom: [spec.service.name, spec.targetRef.name]}
  - {kind: Service, nameFrom: [spec.service.name, spec.targetRef.name], suffix: -primary}
  - {kind: Service, nameFrom: [spec.service.name, spec.targetRef.name], suffix: -canary}

status:
  phase:
    values:
      healthy: [Initialized, Succeeded]
      transient: [Initializing, Progressing, Promoting, Finalising, Terminating, Terminated]
      ambiguous: [Failed]
      paused: [Waiting, WaitingPromotion]
  conditions: {type: list, note: One condition that repeats the phase.}
  canaryWeight: integer
  failedChecks: integer
  iterations: integer
  lastAppliedSpec: string
  lastPromotedSpec: string
  lastTransitionTime: string
  trackedConfigs: object
  sessionAffinityCookie: string
  previousSessionAffinityCookie: string
  primarySessionAffinityCookie: string
