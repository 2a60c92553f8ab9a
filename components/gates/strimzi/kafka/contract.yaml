version: 1
resource: {apiVersion: kafka.strimzi.io/v1, kind: Kafka}
role: workload
summary: Waits for Ready. Strimzi reports trouble as `NotReady=True`, which Flux alone takes for healthy.
limits:
  - An invalid spec and a slow start are both NotReady and retried, so both end in a timeout.
operator:
  name: Strimzi
  repository: https://github.com/strimzi/strimzi-kafka-operator
  versions: [1.2.0]
  sources:
    - cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/AbstractOperator.java
    - cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/KafkaAssemblyOperator.java

charts: [strimzi-kafka-operator]
failWebhook: false
deletionLosesData: true # The cluster's identity and CAs go; the claims too where deleteClaim is set.
secrets:
  - {nameFrom: [metadata.name], suffix: -cluster-ca-cert}
  - {nameFrom: [metadata.name], suffix: -clients-ca-cert}
produces:
  - {kind: Service, nameFrom: [metadata.name], suffix: -kafka-bootstrap}
  - {kind: Service, nameFrom: [metadata.name], suffix: -kafka-brokers}
atRest:
  - {path: [metadata, annotations, strimzi.io/pause-reconciliation], value: "true", meaning: paused}

status:
  observedGeneration: {type: integer, note: "Written at the end of a pass, whatever its outcome."}
  clusterId: string
  listeners: list
  kafkaNodePools: list
  kafkaVersion: string
  kafkaMetadataVersion: string
  operatorLastSuccessfulVersion: string
  conditions:
    type: conditions
    note: The state is in the type. An error is NotReady, with the name of a Java exception as its reason.
    values:
      healthy: [Ready=True]
      transient: [NotReady=True/Creating]
      ambiguous: [NotReady=True/*]
      paused: [ReconciliationPaused=True]
      neutral: [Warning=True/*]
      neverWritten: [Ready=False/*]
  # The rest of what the CRD declares. No gate here reads it.
  autoRebalance: object
  clusterSecurity: object
