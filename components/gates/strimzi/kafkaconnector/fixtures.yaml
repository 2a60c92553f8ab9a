version: 1
object:
  metadata: {labels: {strimzi.io/cluster: connect}}
  spec: {class: org.example.OrdersSource, tasksMax: 1}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        note: its KafkaConnect is not there yet
        status: {observedGeneration: 1}
        conditions: [NotReady=True/NoSuchResourceException]
      - {state: healthy, verdict: Current, status: {tasksMax: 1}, conditions: [-NotReady, Ready=True]}

  - name: scale
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {tasksMax: 3}}
      - {state: rolling, verdict: InProgress, note: the old Ready stays until the pass ends}
      - {state: healthy, verdict: Current, status: {observedGeneration: 2, tasksMax: 3}, conditions: [Warning=True/RestartConnector]}
      - {state: degraded, verdict: InProgress, note: a task has failed, conditions: [-Ready, NotReady=True/Throwable]}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {strimzi.io/pause-reconciliation: "true"}}
        conditions: [-Ready, ReconciliationPaused=True]
absent:
  starting: a pass writes its status once, at the end
