version: 1
resource: {apiVersion: kafka.strimzi.io/v1, kind: KafkaConnector}
role: workload
summary: Waits for Ready. Strimzi reports a failed connector or task as `NotReady=True`, which Flux alone takes for healthy.
limits:
  - A bad configuration and a Connect cluster that is not up are both NotReady and retried, so both end in a timeout.
  - Tasks are looked at once in a pass. One that fails a moment after its start is Ready until the next.
operator:
  name: Strimzi
  repository: https://github.com/strimzi/strimzi-kafka-operator
  versions: [1.2.0]
  sources:
    - cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/AbstractConnectOperator.java
    - cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/KafkaConnectAssemblyOperator.java

charts: [strimzi-kafka-operator]
failWebhook: false
deletionLosesData: false
atRest:
  - {path: [metadata, annotations, strimzi.io/pause-reconciliation], value: "true", meaning: paused}

status:
  observedGeneration: {type: integer, note: "Written at the end of a pass, whatever its outcome."}
  connectorStatus: {type: object, note: As the Connect API gave it.}
  tasksMax: integer
  topics: list
  autoRestart: object
  conditions:
    type: conditions
    note: The state is in the type. An error is NotReady, with the name of a Java exception as its reason.
    values:
      healthy: [Ready=True]
      ambiguous: [NotReady=True/*]
      paused: [ReconciliationPaused=True]
      neutral: [Warning=True/*]
      neverWritten: [Ready=False/*]
