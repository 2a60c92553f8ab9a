version: 1
object:
  spec:
    runStrategy: Always
    template: {spec: {domain: {devices: {}, machine: {type: q35}}}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {printableStatus: Provisioning}, conditions: [Ready=False/VMINotExists]}
      - state: retrying
        verdict: InProgress
        status: {printableStatus: ErrorUnschedulable, created: true, observedGeneration: 1, desiredGeneration: 1}
        conditions: [Ready=False/GuestNotRunning]
      - state: starting
        verdict: InProgress
        note: the guest has not passed its readiness probe
        status: {printableStatus: Running}
        conditions: [Ready=False/ContainersNotReady, LiveMigratable=True]
      - {state: healthy, verdict: Current, status: {ready: true}, conditions: [Ready=True]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {template: {spec: {domain: {machine: {type: pc}}}}}}
      - {state: rolling, verdict: InProgress, note: it waits for a restart, status: {desiredGeneration: 2}, conditions: [RestartRequired=True]}
      - {state: healthy, verdict: Current, status: {observedGeneration: 2}, conditions: [-RestartRequired]}

  - name: migrate
    from: create
    steps:
      - {state: rolling, verdict: InProgress, status: {printableStatus: Migrating}}

  - name: crash
    from: create
    steps:
      - {state: degraded, verdict: InProgress, status: {printableStatus: CrashLoopBackOff, ready: null}, conditions: [Ready=False/VMINotExists]}
      - {state: paused, verdict: InProgress, spec: {runStrategy: Halted}, status: {printableStatus: Stopped, created: null}}
