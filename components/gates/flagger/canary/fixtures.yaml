version: 1
object:
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}, service: {port: 80}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {phase: Initializing}}
      - {state: starting, verdict: InProgress, note: the primary's pods start}
      - {state: healthy, verdict: Current, status: {phase: Initialized}}

  - name: promote
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: there is no generation, spec: {progressDeadlineSeconds: 300}}
      - {state: paused, verdict: InProgress, note: a webhook has not approved it, status: {phase: Waiting}}
      - {state: rolling, verdict: InProgress, status: {phase: Progressing, canaryWeight: 10}}
      - {state: rolling, verdict: InProgress, status: {phase: Promoting}}
      - {state: rolling, verdict: InProgress, status: {phase: Finalising, canaryWeight: 0}}
      - {state: healthy, verdict: Current, status: {phase: Succeeded}}

  - name: roll-back
    from: create
    steps:
      - {state: rolling, verdict: InProgress, status: {phase: Progressing, failedChecks: 2}}
      - {state: degraded, verdict: InProgress, note: the old revision serves, status: {phase: Failed}}
