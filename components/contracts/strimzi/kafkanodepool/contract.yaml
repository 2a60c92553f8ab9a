version: 1
resource: {apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool}
role: configuration
summary: Describes nodes of a Kafka. Their readiness is reported on the Kafka, so gate that.
limits:
  - An edit to a pool does not raise the generation of the Kafka, so its gate passes on the old status.
operator:
  name: Strimzi
  repository: https://github.com/strimzi/strimzi-kafka-operator
  versions: [1.2.0]
  sources:
    - install/cluster-operator/045-Crd-kafkanodepool.yaml

charts: [strimzi-kafka-operator]
failWebhook: false
deletionLosesData: true # Its nodes go, and their claims too where deleteClaim is set.
references:
  - {path: spec.storage.class, group: storage.k8s.io, kind: StorageClass}
  - {path: "spec.storage.volumes[].class", group: storage.k8s.io, kind: StorageClass}

status:
  observedGeneration: integer
  clusterId: string
  nodeIds: list
  roles: list
  replicas: integer
  labelSelector: string
  conditions: list
