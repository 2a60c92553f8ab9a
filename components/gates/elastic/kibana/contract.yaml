version: 1
resource: {apiVersion: kibana.k8s.elastic.co/v1, kind: Kibana}
role: workload
summary: Waits until health is green, every pod is available, and the oldest runs the version of the spec.
limits:
  - The counts include old pods, so an edit that keeps the version passes until the first new pod exists.
  - Errors are only events, so they end in a timeout.
operator:
  name: Elastic Cloud on Kubernetes
  repository: https://github.com/elastic/cloud-on-k8s
  versions: [v3.5.0]
  sources:
    - pkg/controller/common/status.go
    - pkg/controller/kibana/controller.go
    - pkg/controller/kibana/driver.go

charts: [eck-operator, eck-operator-crds]
createdBy:
  - {chart: eck-kibana, nameAt: fullnameOverride}
failWebhook: false
deletionLosesData: false
produces:
  - {kind: Service, nameFrom: [metadata.name], suffix: -kb-http}
references:
  - {path: spec.elasticsearchRef.name, group: elasticsearch.k8s.elastic.co, kind: Elasticsearch, namespaceAt: .namespace, holds: gate}
atRest:
  - {path: [metadata, annotations, eck.k8s.elastic.co/managed], value: "false", meaning: unmanaged}
  - {path: [spec, count], value: "0", meaning: scaled to zero}

status:
  observedGeneration: {type: integer, note: Written with every outcome.}
  health:
    values:
      healthy: [green]
      transient: [red]
  count: integer
  availableNodes: {type: integer, note: Left out while zero.}
  version: {follows: spec.version, note: The lowest among the pods.}
  selector: string
  conditions: list
  associationStatus: string
  elasticsearchAssociationStatus: string
  enterpriseSearchAssociationStatus: string
  packageRegistryAssociationStatus: string
  monitoringAssociationStatus: object
