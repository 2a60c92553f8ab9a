version: 1
resource: {apiVersion: k8s.mariadb.com/v1alpha1, kind: Database}
role: workload
summary: Waits until the database exists. The operator writes no status while the server starts, and Flux alone passes that.
limits:
  - There is no generation, so an edit passes on the old status.
  - Every error has one reason and is retried, so it ends in a timeout.
operator:
  name: mariadb-operator
  repository: https://github.com/mariadb-operator/mariadb-operator
  versions: [v26.6.0]
  sources:
    - pkg/controller/sql/controller.go
    - pkg/condition/ready.go

charts: [mariadb-operator, mariadb-operator-crds]
needs: mariadb-operator
failWebhook: true
deletionLosesData: true # Unless cleanupPolicy is Skip.
references:
  - {path: spec.mariaDbRef.name, group: k8s.mariadb.com, kind: MariaDB, kindAt: .kind, namespaceAt: .namespace, holds: gate}

status:
  conditions:
    type: conditions
    values:
      healthy: [Ready=True/Created]
      ambiguous: [Ready=False/Failed]
