version: 1
resource: {apiVersion: kafka.strimzi.io/v1, kind: KafkaUser}
role: workload
summary: Waits until the user, its ACLs and its Secret exist. Strimzi reports trouble as `NotReady=True`, which Flux alone takes for healthy.
limits:
  - Every error is NotReady and retried, so it ends in a timeout.
operator:
  name: Strimzi
  repository: https://github.com/strimzi/strimzi-kafka-operator
  versions: [1.2.0]
  sources:
    - user-operator/src/main/java/io/strimzi/operator/user/UserControllerLoop.java
    - user-operator/src/main/java/io/strimzi/operator/user/operator/KafkaUserOperator.java

charts: [strimzi-kafka-operator]
failWebhook: false
deletionLosesData: false
secrets:
  - {nameFrom: [metadata.name]}
atRest:
  - {path: [metadata, annotations, strimzi.io/pause-reconciliation], value: "true", meaning: paused}

status:
  observedGeneration: {type: integer, note: Written with every outcome.}
  username: string
  secret: string
  conditions:
    type: conditions
    note: The state is in the type. An error is NotReady, with the name of a Java exception as its reason.
    values:
      healthy: [Ready=True]
      ambiguous: [NotReady=True/*]
      paused: [ReconciliationPaused=True]
      neutral: [Warning=True/*]
      neverWritten: [Ready=False/*]
