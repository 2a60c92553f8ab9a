version: 1
object:
  spec: {replicas: 3, version: v1.34.1}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [Paused=False/NotPaused]}
      - state: starting
        verdict: InProgress
        status: {observedGeneration: 1, replicas: 1}
        conditions: [Available=False/NotAvailable, CertificatesAvailable=True/Available, RollingOut=False/NotRollingOut]
      - state: healthy
        verdict: Current
        note: the API server answers, and no node is ready
        status: {replicas: 3, readyReplicas: 0, initialization: {controlPlaneInitialized: true}}
        conditions: [Available=True/Available]

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {version: v1.35.0}}
      - state: rolling
        verdict: InProgress
        status: {observedGeneration: 2}
        conditions: [Available=True/Available, RollingOut=True/RollingOut]
      - {state: healthy, verdict: Current, conditions: [RollingOut=False/NotRollingOut]}
      - {state: degraded, verdict: InProgress, note: etcd has lost its quorum, conditions: [Available=False/NotAvailable]}

  - name: no-pass-without-error
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {version: v1.35.0}, status: {observedGeneration: null}}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {cluster.x-k8s.io/paused: ""}}
        conditions: [Paused=True/Paused]
