version: 1
resource: {apiVersion: argoproj.io/v1alpha1, kind: Rollout}
role: workload
summary: Waits until the present generation is fully promoted. Fails when its update is aborted.
limits:
  - It needs Flux 2.9. The generation in the status is text, on which older versions raise an error before any expression.
  - A pause step without a duration waits for a person, and an analysis may take longer than the default timeout.
  - With `workloadRef`, an edit to the workload passes on the old status.
  - A late Service or AnalysisTemplate is reported as an invalid spec, so that ends in a timeout.
operator:
  name: Argo Rollouts
  repository: https://github.com/argoproj/argo-rollouts
  versions: [v1.9.1]
  sources:
    - rollout/sync.go
    - utils/rollout/rolloututil.go

charts: [argo-rollouts]
failWebhook: false
deletionLosesData: false
atRest:
  - {path: [spec, paused], value: "true", meaning: paused}
waitsFor:
  - {what: a person to promote each update, if: ["spec.strategy.canary.steps[].pause={}"], timeline: promote-by-hand}
  - {what: a person to promote each update, if: [spec.strategy.blueGreen.autoPromotionEnabled=false], timeline: promote-by-hand}

status:
  observedGeneration: {follows: "{metadata.generation}"}
  phase:
    values:
      healthy: [Healthy]
      transient: [Progressing]
      ambiguous: [Degraded]
      paused: [Paused]
  conditions:
    type: conditions
    values:
      ambiguous: [InvalidSpec=True/InvalidSpec, Progressing=False/ProgressDeadlineExceeded]
      terminal: [Progressing=False/RolloutAborted]
      neutral: [Progressing=True/*, Progressing=Unknown/*, Available=*/*, Healthy=*/*, Completed=*/*, Paused=*/*, ReplicaFailure=*/*]
  # The rest of what the CRD declares. No gate here reads it.
  abort: boolean
  controllerPause: boolean
  promoteFull: boolean
  replicas: integer
  updatedReplicas: integer
  readyReplicas: integer
  availableReplicas: integer
  HPAReplicas: integer
  currentStepIndex: integer
  collisionCount: integer
  abortedAt: string
  restartedAt: string
  currentPodHash: string
  currentStepHash: string
  stableRS: string
  selector: string
  message: string
  workloadObservedGeneration: string
  pauseConditions: list
  albs: list
  canary: object
  blueGreen: object
  alb: object
