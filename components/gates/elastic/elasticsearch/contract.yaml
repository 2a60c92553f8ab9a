version: 1
resource: {apiVersion: elasticsearch.k8s.elastic.co/v1, kind: Elasticsearch}
role: workload
summary: Waits until the spec is applied and every primary shard is assigned. Fails on an invalid spec.
limits:
  - A node that cannot be drained may only lack a new node that is still starting, so it ends in a timeout.
  - An object that asks for a licence by annotation is invalid until the licence arrives, so the gate never fails it.
  - Ordinary errors read as `ApplyingChanges`, so they end in a timeout.
operator:
  name: Elastic Cloud on Kubernetes
  repository: https://github.com/elastic/cloud-on-k8s
  versions: [v3.5.0]
  sources:
    - pkg/apis/elasticsearch/v1/status.go
    - pkg/controller/elasticsearch/elasticsearch_controller.go
    - pkg/controller/elasticsearch/reconcile/state.go

charts: [eck-operator, eck-operator-crds]
createdBy:
  - {chart: eck-elasticsearch, nameAt: fullnameOverride}
failWebhook: false
deletionLosesData: true
secrets:
  - {nameFrom: [metadata.name], suffix: -es-elastic-user}
  - {nameFrom: [metadata.name], suffix: -es-http-certs-public}
produces:
  - {kind: Service, nameFrom: [metadata.name], suffix: -es-http}
references:
  - {path: "spec.nodeSets[].volumeClaimTemplates[].spec.storageClassName", group: storage.k8s.io, kind: StorageClass}
atRest:
  - {path: [metadata, annotations, eck.k8s.elastic.co/managed], value: "false", meaning: unmanaged}
  - {path: [metadata, annotations, eck.k8s.elastic.co/pause-orchestration], value: "true", meaning: paused}

status:
  observedGeneration: {type: integer, note: "Written on every pass, finished or not."}
  phase:
    values:
      healthy: [Ready]
      transient: [ApplyingChanges, MigratingData]
      ambiguous: [Stalled]
      terminal: [Invalid]
  health:
    note: The phase does not depend on it. Yellow is serving, with replicas unassigned.
    values:
      healthy: [green, yellow]
      ambiguous: [red, unknown]
  availableNodes: integer
  version: string
  inProgressOperations: object
  conditions:
    type: conditions
    note: There is no Ready and no reason.
    values:
      healthy: [ReconciliationComplete=True, RunningDesiredVersion=True, ElasticsearchIsReachable=True]
      transient: [ReconciliationComplete=False, RunningDesiredVersion=False, RunningDesiredVersion=Unknown, ElasticsearchIsReachable=False]
      paused: [OrchestrationPaused=True]
      neutral: [ResourcesAwareManagement=True, ResourcesAwareManagement=False, OrchestrationPaused=False]
  # The rest of what the CRD declares. No gate here reads it.
  monitoringAssociationStatus: object
