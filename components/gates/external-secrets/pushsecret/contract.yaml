version: 1
resource: {apiVersion: external-secrets.io/v1alpha1, kind: PushSecret}
role: workload
auxiliary: true
summary: Waits until the present generation is pushed. Ready alone is also true for an old generation.
limits:
  - Every error has one reason and is retried, so it ends in a timeout.
operator:
  name: External Secrets Operator
  repository: https://github.com/external-secrets/external-secrets
  versions: [v2.9.0]
  sources:
    - apis/externalsecrets/v1alpha1/pushsecret_types.go
    - pkg/controllers/pushsecret/pushsecret_controller.go

charts: [external-secrets]
needs: external-secrets
failWebhook: false
deletionLosesData: false # Only with deletionPolicy Delete.
references:
  - {path: "spec.secretStoreRefs[].name", group: external-secrets.io, kind: SecretStore, kindAt: .kind}

status:
  syncedResourceVersion: {follows: "{metadata.generation}-hash", note: "The generation, a hyphen and a hash. Written only on success."}
  refreshTime: string
  syncedPushSecrets: object
  conditions:
    type: conditions
    values:
      healthy: [Ready=True/Synced]
      ambiguous: [Ready=False/Errored, Ready=False/SourceDeleted]
