version: 1
object:
  spec: {clusterName: example, replicas: 1, template: {spec: {clusterName: example, version: v1.34.1}}}
timelines:
  - name: no-pod-network
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [Paused=False/NotPaused]}
      - state: starting
        verdict: InProgress
        note: the machine runs, and its node is not ready
        status: {observedGeneration: 1, replicas: 1, availableReplicas: 0}
        conditions: [Available=False/NotAvailable, RollingOut=False/NotRollingOut, ScalingUp=False/NotScalingUp]

  - name: create
    from: no-pod-network
    steps:
      - {state: healthy, verdict: Current, status: {availableReplicas: 1}, conditions: [Available=True/Available]}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {replicas: 3, template: {spec: {version: v1.35.0}}}}
      - state: rolling
        verdict: InProgress
        status: {observedGeneration: 2, replicas: 4, availableReplicas: 3}
        conditions: [Available=True/Available, RollingOut=True/RollingOut]
      - {state: healthy, verdict: Current, status: {replicas: 3}, conditions: [RollingOut=False/NotRollingOut]}
      - state: degraded
        verdict: InProgress
        status: {availableReplicas: 1}
        conditions: [Available=False/NotAvailable, Remediating=True/Remediating]

  - name: all-may-be-unavailable
    from: no-pod-network
    steps:
      - state: starting
        verdict: InProgress
        note: Available with no machine
        spec: {rollout: {strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 1}}}}
        status: {observedGeneration: 2}
        conditions: [Available=True/Available]
      - state: healthy
        verdict: Current
        note: an empty pool, as an autoscaler leaves it
        spec: {replicas: 0}
        status: {observedGeneration: 3, replicas: 0}
        conditions: [Available=True/Available]

  - name: no-pass-without-error
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {replicas: 2}, status: {observedGeneration: null}}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {cluster.x-k8s.io/paused: ""}}
        conditions: [Paused=True/Paused]
equivalent:
  - mutant: "current: spec.?replicas == optional.of(0) => spec.?replicas <= optional.of(0)"
    reason: no count of replicas is negative
