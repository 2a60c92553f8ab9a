version: 1
resource: {apiVersion: external-secrets.io/v1, kind: ClusterExternalSecret}
role: workload
auxiliary: true
summary: Waits until an ExternalSecret is written to every namespace that matches.
limits:
  - It does not show that those ExternalSecrets have synced. Where a dependant needs one Secret, give it an ExternalSecret of its own.
  - There is no generation, so an edit passes on the old status.
  - Errors are retried, so they end in a timeout.
operator:
  name: External Secrets Operator
  repository: https://github.com/external-secrets/external-secrets
  versions: [v2.9.0]
  sources:
    - pkg/controllers/clusterexternalsecret/clusterexternalsecret_controller.go
    - pkg/controllers/clusterexternalsecret/util.go

charts: [external-secrets]
needs: external-secrets
failWebhook: false
deletionLosesData: false

status:
  externalSecretName: string
  provisionedNamespaces: list
  failedNamespaces: list
  conditions:
    type: conditions
    values:
      healthy: [Ready=True]
      ambiguous: [Ready=False]
