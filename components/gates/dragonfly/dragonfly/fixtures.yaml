version: 1
object:
  spec: {replicas: 2}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {phase: ResourcesCreated}}
      - {state: starting, verdict: InProgress, status: {phase: Configuring}}
      - {state: healthy, verdict: Current, status: {phase: Ready}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: the status has no generation, spec: {args: [--cache_mode]}}
      - {state: rolling, verdict: InProgress, status: {phase: RollingUpdate}}
      - {state: healthy, verdict: Current, status: {phase: Ready}}
      - {state: degraded, verdict: InProgress, note: the master is lost and another is chosen, status: {phase: Configuring}}

  - name: v1.1.8
    steps:
      - {state: first-status, verdict: InProgress, status: {phase: resources-created}}
      - {state: healthy, verdict: Current, status: {phase: ready}}
      - {state: rolling, verdict: InProgress, spec: {args: [--cache_mode]}, status: {isRollingUpdate: true}}
absent:
  paused: a Dragonfly cannot be paused
