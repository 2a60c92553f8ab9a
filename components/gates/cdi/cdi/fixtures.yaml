version: 1
object:
  spec: {config: {featureGates: [HonorWaitForFirstConsumer]}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        status: {phase: Deploying, operatorVersion: v1.64.0, targetVersion: v1.64.0}
        conditions: [Available=False, Progressing=True/DeployStarted, Degraded=False]
      - {state: retrying, verdict: InProgress, conditions: [Progressing=True, Degraded=True/CreateResources]}
      - {state: starting, verdict: InProgress, conditions: [Degraded=False]}
      - state: healthy
        verdict: Current
        status: {phase: Deployed, observedVersion: v1.64.0}
        conditions: &healthy [Available=True/DeployCompleted, Progressing=False, Degraded=False]

  - name: upgrade
    from: create
    steps:
      - state: rolling
        verdict: InProgress
        note: the new operator writes its version before the phase
        status: {operatorVersion: v1.65.0, targetVersion: v1.65.0}
      - state: rolling
        verdict: InProgress
        status: {phase: Upgrading}
        conditions: [Available=True, Progressing=True, Degraded=True/UpgradeStarted]
      - {state: rolling, verdict: InProgress, conditions: [Degraded=False]}
      - {state: healthy, verdict: Current, status: {phase: Deployed, observedVersion: v1.65.0}, conditions: *healthy}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: the status has no generation, spec: {imagePullPolicy: Always}}
      - {state: degraded, verdict: InProgress, note: a Deployment is not ready, conditions: [Degraded=True]}
      - {state: retrying, verdict: InProgress, conditions: [Available=False, Progressing=True, Degraded=True/CreateDynamicResources]}
      - {state: retrying, verdict: InProgress, note: the next pass clears only Degraded, conditions: [Degraded=False]}

  - name: second-cdi
    steps:
      - state: failed
        verdict: Failed
        note: another CDI object already owns the installation
        status: {phase: Error}
        conditions: [Available=False, Progressing=False, Degraded=True/ConfigError]

  - name: delete
    from: create
    steps:
      - {state: deleting, verdict: InProgress, status: {phase: Deleting}}
absent:
  recovering: the cure is to delete one of the two objects, not to edit it
  paused: CDI cannot be paused
