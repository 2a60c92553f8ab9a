version: 1
resource: {apiVersion: kafka.strimzi.io/v1, kind: KafkaConnect}
role: workload
summary: Waits for Ready with at least one worker. Strimzi reports trouble as `NotReady=True`, which Flux alone takes for healthy.
limits:
  - An invalid spec and a slow start are both NotReady and retried, so both end in a timeout.
operator:
  name: Strimzi
  repository: https://github.com/strimzi/strimzi-kafka-operator
  versions: [1.2.0]
  sources:
    - cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/AbstractOperator.java
    - cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/KafkaConnectAssemblyOperator.java

charts: [strimzi-kafka-operator]
failWebhook: false
deletionLosesData: false
produces:
  - {kind: Service, nameFrom: [metadata.name], suffix: -connect-api}
atRest:
  - {path: [metadata, annotations, strimzi.io/pause-reconciliation], value: "true", meaning: paused}
  - {path: [spec, replicas], value: "0", meaning: scaled to zero}

status:
  observedGeneration: {type: integer, note: "Written at the end of a pass, whatever its outcome."}
  replicas: {type: integer, note: Copied from the spec and not measured.}
  url: string
  labelSelector: string
  connectorPlugins: list
  conditions:
    type: conditions
    note: The state is in the type. An error is NotReady, with the name of a Java exception as its reason.
    values:
      healthy: [Ready=True]
      ambiguous: [NotReady=True/*]
      paused: [ReconciliationPaused=True]
      neutral: [Warning=True/*]
      neverWritten: [Ready=False/*]
