version: 1
object:
  spec:
    kafka:
      version: 4.1.0
      listeners: [{name: plain, port: 9092, type: internal, tls: false}]
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {observedGeneration: 0}, conditions: [NotReady=True/Creating]}
      - state: starting
        verdict: InProgress
        note: the first pass gave up on a slow pod
        status: {observedGeneration: 1}
        conditions: [NotReady=True/TimeoutException]
      - {state: healthy, verdict: Current, status: {kafkaVersion: 4.1.0}, conditions: [-NotReady, Ready=True]}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {kafka: {version: 4.2.0}}}
      - {state: rolling, verdict: InProgress, note: the old Ready stays until the pass ends}
      - state: healthy
        verdict: Current
        status: {observedGeneration: 2, kafkaVersion: 4.2.0}
        conditions: [Warning=True/KafkaMinInsyncReplicas]
      - {state: degraded, verdict: InProgress, conditions: [-Ready, NotReady=True/TimeoutException]}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {strimzi.io/pause-reconciliation: "true"}}
        conditions: [-Ready, ReconciliationPaused=True]
