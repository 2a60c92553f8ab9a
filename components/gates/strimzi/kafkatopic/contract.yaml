version: 1
resource: {apiVersion: kafka.strimzi.io/v1, kind: KafkaTopic}
role: workload
summary: Waits for Ready with no change of replicas under way. Fails on a change that Kafka cannot make, such as fewer partitions.
limits:
  - Errors from Kafka are retried, and a conflict clears when the older KafkaTopic is pruned, so both end in a timeout.
operator:
  name: Strimzi
  repository: https://github.com/strimzi/strimzi-kafka-operator
  versions: [1.2.0]
  sources:
    - topic-operator/src/main/java/io/strimzi/operator/topic/BatchingTopicController.java
    - topic-operator/src/main/java/io/strimzi/operator/topic/model/TopicOperatorException.java

charts: [strimzi-kafka-operator]
failWebhook: false
deletionLosesData: true
atRest:
  - {path: [metadata, annotations, strimzi.io/pause-reconciliation], value: "true", meaning: paused}
  - {path: [metadata, annotations, strimzi.io/managed], value: "false", meaning: unmanaged}

status:
  observedGeneration: {type: integer, note: Written with every outcome.}
  topicName: string
  topicId: string
  replicasChange: {type: object, note: Present until Cruise Control has moved the replicas.}
  conditions:
    type: conditions
    note: Unlike Strimzi's other kinds, a topic reports errors as Ready=False.
    values:
      healthy: [Ready=True]
      ambiguous: [Ready=False/KafkaError, Ready=False/InternalError, Ready=False/ResourceConflict, Ready=False/*Exception]
      terminal: [Ready=False/NotSupported]
      paused: [ReconciliationPaused=True, Unmanaged=True]
      neutral: [Warning=True/*]
