version: 1
resource: {apiVersion: rabbitmq.com/v1beta1, kind: RabbitmqCluster}
role: workload
summary: Waits until the spec is applied, every replica is ready and the Service has an endpoint. Fails a first install whose configuration is invalid.
limits:
  - The root `observedGeneration` advances only on success, and Flux waits on it before any expression. So a bad edit ends in a timeout, and on a first install a failure still counts just after the edit that fixes it.
  - Ready pods of any revision count, so the gate can pass just as a rolling restart begins.
operator:
  name: RabbitMQ cluster operator
  repository: https://github.com/rabbitmq/cluster-operator
  versions: [v2.22.3]
  sources:
    - internal/controller/
    - internal/status/
    - config/webhook/manifests.yaml

charts: [rabbitmq-cluster-operator]
needs: rabbitmq-cluster-operator
failWebhook: true
deletionLosesData: true
secrets:
  - {nameFrom: [metadata.name], suffix: -default-user}
  - {nameFrom: [metadata.name], suffix: -erlang-cookie}
produces:
  - {kind: Service, nameFrom: [metadata.name]}
  - {kind: Service, nameFrom: [metadata.name], suffix: -nodes}
references:
  - {path: spec.persistence.storageClassName, group: storage.k8s.io, kind: StorageClass}
atRest:
  - {path: [metadata, labels, rabbitmq.com/pauseReconciliation], value: "true", meaning: paused}
  - {path: [spec, replicas], value: "0", meaning: scaled to zero}

status:
  observedGeneration: {type: integer, note: Written only on success.}
  defaultUser: object
  binding: object
  conditions:
    type: conditions
    note: There is no Ready. NoWarnings can be false on a healthy cluster.
    values:
      healthy:
        - ReconcileSuccess=True/Success
        - AllReplicasReady=True/AllPodsAreReady
        - ClusterAvailable=True/AtLeastOneEndpointAvailable
      transient:
        - ReconcileSuccess=Unknown/Initialising
        - AllReplicasReady=Unknown/MissingStatefulSet
        - AllReplicasReady=False/NotAllPodsReady
        - ClusterAvailable=Unknown/CouldNotRetrieveEndpoints
        - ClusterAvailable=False/NoEndpointsAvailable
      ambiguous:
        - ReconcileSuccess=False/Error
        - ReconcileSuccess=False/TLSError
        - ReconcileSuccess=False/FailedCLICommand
        - ReconcileSuccess=False/FailedReconcilePVC
        - ReconcileSuccess=False/FailedVersionAnnotation
        - ReconcileSuccess=False/UnsupportedOperation
      terminal: [ReconcileSuccess=False/InvalidConfiguration]
      paused: [NoWarnings=False/reconciliation paused, AllReplicasReady=False/ScaledToZero]
      neutral:
        - NoWarnings=True/NoWarnings
        - NoWarnings=False/MemoryRequestAndLimitDifferent
        - NoWarnings=Unknown/MissingStatefulSet
  # The rest of what the CRD declares. No gate here reads it.
  deprecatedFeaturesUsed: list
  quorumStatus: string
