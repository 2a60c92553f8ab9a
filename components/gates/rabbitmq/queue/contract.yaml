version: 1
resource: {apiVersion: rabbitmq.com/v1beta1, kind: Queue}
role: workload
summary: Waits until the queue is declared. The operator writes no status while the RabbitmqCluster is missing, and Flux alone passes that.
limits:
  - Every error has one reason and most are retried, so a fault ends in a timeout.
operator:
  name: RabbitMQ messaging topology operator
  repository: https://github.com/rabbitmq/messaging-topology-operator
  versions: [v1.20.1]
  sources:
    - api/v1beta1/conditions.go
    - internal/controller/topology_controller.go

charts: [rabbitmq-cluster-operator]
needs: rabbitmq-cluster-operator
failWebhook: true
deletionLosesData: true # Unless deletionPolicy is retain.
references:
  - {path: spec.rabbitmqClusterReference.name, group: rabbitmq.com, kind: RabbitmqCluster, namespaceAt: .namespace, holds: gate}

status:
  observedGeneration: {type: integer, note: Written only on success.}
  conditions:
    type: conditions
    values:
      healthy: [Ready=True/SuccessfulCreateOrUpdate]
      ambiguous: [Ready=False/FailedCreateOrUpdate]
