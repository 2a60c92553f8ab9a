version: 1
object:
  spec: {partitions: 6, replicas: 2}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until the topic operator runs}
      - state: first-status
        verdict: InProgress
        note: too few brokers are up
        status: {observedGeneration: 1, topicName: example}
        conditions: [Ready=False/KafkaError]
      - {state: healthy, verdict: Current, conditions: [Ready=True]}

  - name: more-replicas
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {replicas: 3}}
      - state: rolling
        verdict: InProgress
        note: Ready stays true
        status: {observedGeneration: 2, replicasChange: {state: ongoing, targetReplicas: 3}}
      - {state: healthy, verdict: Current, status: {replicasChange: null}}
      - {state: degraded, verdict: InProgress, conditions: [Ready=False/KafkaError]}

  - name: fewer-partitions
    from: create
    steps:
      - {state: failed, verdict: Failed, spec: {partitions: 3}, status: {observedGeneration: 2}, conditions: [Ready=False/NotSupported]}
      - {state: recovering, verdict: InProgress, spec: {partitions: 6}}
      - {state: healthy, verdict: Current, status: {observedGeneration: 3}, conditions: [Ready=True]}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {strimzi.io/pause-reconciliation: "true"}}
        conditions: [-Ready, ReconciliationPaused=True]
absent:
  starting: a pass writes its status once, at the end
