version: 1
object:
  spec: {topology: {classRef: {name: standard}, version: v1.34.1}}
timelines:
  - name: no-pod-network
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [Paused=False/NotPaused]}
      - state: starting
        verdict: InProgress
        note: provisioned, with no control plane
        status: {phase: Provisioned, observedGeneration: 1}
        conditions: [Available=False/NotAvailable, InfrastructureReady=True/Ready, RollingOut=False/NotRollingOut]
      - state: starting
        verdict: InProgress
        note: the API server answers, and no node is ready
        status: {initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}}
        conditions:
          - ControlPlaneInitialized=True/Initialized
          - ControlPlaneAvailable=True/Available
          - RemoteConnectionProbe=True/ProbeSucceeded
          - WorkersAvailable=False/NotAvailable

  - name: create
    from: no-pod-network
    steps:
      - {state: healthy, verdict: Current, conditions: [Available=True/Available, WorkersAvailable=True/Available]}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {topology: {version: v1.35.0}}}
      - state: rolling
        verdict: InProgress
        status: {observedGeneration: 2}
        conditions: [Available=True/Available, RollingOut=True/RollingOut]
      - {state: healthy, verdict: Current, conditions: [RollingOut=False/NotRollingOut]}
      - {state: degraded, verdict: InProgress, conditions: [Available=False/NotAvailable, WorkersAvailable=False/NotAvailable]}

  - name: no-pass-without-error
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {topology: {version: v1.35.0}}, status: {observedGeneration: null}}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {cluster.x-k8s.io/paused: ""}}
        conditions: [Paused=True/Paused]

  - name: v1beta1
    steps:
      - state: starting
        verdict: InProgress
        status: {phase: Provisioning, observedGeneration: 1}
        conditions: [Ready=False/WaitingForControlPlane@none]
      - {state: healthy, verdict: Current, status: {phase: Provisioned}, conditions: [Ready=True@none]}
      - {state: paused, verdict: InProgress, note: only the spec shows it, spec: {paused: true}, status: {observedGeneration: 2}}
