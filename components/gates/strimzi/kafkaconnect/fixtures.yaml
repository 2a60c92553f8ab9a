version: 1
object:
  spec:
    replicas: 1
    bootstrapServers: events-kafka-bootstrap:9092
    groupId: connect
    configStorageTopic: connect-configs
    offsetStorageTopic: connect-offsets
    statusStorageTopic: connect-status
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: for the whole of the first pass}
      - state: first-status
        verdict: InProgress
        note: Kafka is not up yet
        status: {observedGeneration: 1, replicas: 1}
        conditions: [NotReady=True/TimeoutException]
      - {state: healthy, verdict: Current, conditions: [-NotReady, Ready=True]}

  - name: scale
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {replicas: 3}}
      - {state: rolling, verdict: InProgress, note: the old Ready stays until the pass ends}
      - {state: healthy, verdict: Current, status: {observedGeneration: 2, replicas: 3}, conditions: [Warning=True/DeprecatedFields]}
      - {state: degraded, verdict: InProgress, conditions: [-Ready, NotReady=True/TimeoutException]}
      - state: paused
        verdict: InProgress
        note: Ready with no worker
        spec: {replicas: 0}
        status: {observedGeneration: 3, replicas: 0}
        conditions: [-NotReady, Ready=True]

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {strimzi.io/pause-reconciliation: "true"}}
        conditions: [-Ready, ReconciliationPaused=True]
absent:
  starting: a pass writes its status once, at the end
