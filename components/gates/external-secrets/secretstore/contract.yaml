version: 1
resource: {apiVersion: external-secrets.io/v1, kind: SecretStore}
role: workload
summary: Waits for Ready. Without the gate a new store passes before the operator has looked at it.
limits:
  - The operator records no generation, so an edit passes on the old status.
  - Wrong credentials and a credentials Secret that comes late read the same, so both wait.
  - A provider that cannot check its credentials reports Ready all the same. The Kubernetes provider does so for a wrong token.
operator:
  name: External Secrets Operator
  repository: https://github.com/external-secrets/external-secrets
  versions: [v2.9.0]
  sources:
    - apis/externalsecrets/v1/secretstore_types.go
    - pkg/controllers/secretstore/common.go

charts: [external-secrets]
needs: external-secrets
failWebhook: true
deletionLosesData: false

status:
  capabilities:
    values: {neutral: [ReadOnly, WriteOnly, ReadWrite]}
  conditions:
    type: conditions
    values:
      healthy: [Ready=True/Valid, Ready=True/ValidationUnknown]
      ambiguous: [Ready=False/InvalidProviderConfig]
      neverWritten: [Ready=False/InvalidStoreConfiguration, Ready=False/ValidationFailed]
