version: 1
object:
  spec: {replicas: 2}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        note: its Service is late
        status: {observedGeneration: "1", phase: Degraded}
        conditions: [InvalidSpec=True/InvalidSpec]
      - {state: starting, verdict: InProgress, status: {phase: Progressing}, conditions: [-InvalidSpec, Progressing=True/ReplicaSetUpdated, Available=False/AvailableReason]}
      - {state: healthy, verdict: Current, status: {phase: Healthy}, conditions: [Progressing=True/NewReplicaSetAvailable, Available=True/AvailableReason]}

  - name: promote-by-hand
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {strategy: {canary: {steps: [{pause: {}}]}}}, status: {observedGeneration: "2", phase: Paused}}

  - name: abort
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {minReadySeconds: 5}}
      - {state: rolling, verdict: InProgress, status: {observedGeneration: "2", phase: Progressing}}
      - {state: paused, verdict: InProgress, status: {phase: Paused}}
      - {state: failed, verdict: Failed, note: the analysis fails, status: {phase: Degraded, abort: true}, conditions: [Progressing=False/RolloutAborted]}
      - {state: recovering, verdict: InProgress, spec: {minReadySeconds: null}}
      - {state: healthy, verdict: Current, status: {observedGeneration: "3", phase: Healthy, abort: null}, conditions: [Progressing=True/NewReplicaSetAvailable]}
      - {state: degraded, verdict: InProgress, status: {phase: Degraded}, conditions: [Progressing=False/ProgressDeadlineExceeded]}
