version: 1
object:
  spec: {replicas: 3}
timelines:
  - name: initialise
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        conditions:
          - ReconcileSuccess=Unknown/Initialising
          - AllReplicasReady=Unknown/MissingStatefulSet
          - ClusterAvailable=Unknown/CouldNotRetrieveEndpoints
          - NoWarnings=Unknown/MissingStatefulSet

  - name: create
    from: initialise
    steps:
      - state: starting
        verdict: InProgress
        status: {observedGeneration: 1}
        conditions:
          - ReconcileSuccess=True/Success
          - AllReplicasReady=False/NotAllPodsReady
          - ClusterAvailable=False/NoEndpointsAvailable
          - NoWarnings=True/NoWarnings
      - {state: starting, verdict: InProgress, note: the endpoints lag behind the pods, conditions: [AllReplicasReady=True/AllPodsAreReady]}
      - {state: healthy, verdict: Current, conditions: [ClusterAvailable=True/AtLeastOneEndpointAvailable]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {resources: {requests: {memory: 1Gi}, limits: {memory: 2Gi}}}}
      - state: rolling
        verdict: InProgress
        status: {observedGeneration: 2}
        conditions: [AllReplicasReady=False/NotAllPodsReady, NoWarnings=False/MemoryRequestAndLimitDifferent]
      - {state: healthy, verdict: Current, conditions: [AllReplicasReady=True/AllPodsAreReady]}
      - {state: retrying, verdict: InProgress, conditions: [ReconcileSuccess=False/FailedCLICommand]}
      - {state: degraded, verdict: InProgress, conditions: [ReconcileSuccess=True/Success, AllReplicasReady=False/NotAllPodsReady]}

  - name: invalid-install
    from: initialise
    steps:
      - {state: failed, verdict: Failed, conditions: [ReconcileSuccess=False/InvalidConfiguration]}
      - {state: recovering, verdict: Failed, limit: no generation has been written yet, spec: {rabbitmq: {envConfig: ""}}}

  - name: invalid-edit
    from: create
    steps:
      - state: failed
        verdict: InProgress
        limit: the root observedGeneration stays behind, so Flux runs no expression
        spec: {rabbitmq: {envConfig: "A=`id`"}}
        conditions: [ReconcileSuccess=False/InvalidConfiguration]
      - {state: recovering, verdict: InProgress, spec: {rabbitmq: null}}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {labels: {rabbitmq.com/pauseReconciliation: "true"}}
        conditions: [NoWarnings=False/reconciliation paused]
