version: 1
resource: {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret}
role: workload
auxiliary: true
summary: Waits until the Secret is unsealed. Fails when it cannot be, as the controller gives up after five quick tries.
limits:
  - A controller run with `--update-status=false` writes no status, and the gate never passes.
operator:
  name: Sealed Secrets
  repository: https://github.com/bitnami-labs/sealed-secrets
  versions: [v0.36.6]
  sources:
    - pkg/apis/sealedsecrets/v1alpha1/sealedsecret_expansion.go
    - pkg/controller/controller.go

charts: [sealed-secrets]
failWebhook: false
deletionLosesData: false
secrets:
  - {nameFrom: [metadata.name], keys: [{from: [spec.encryptedData, spec.template.data]}]}

status:
  observedGeneration: {type: integer, note: Written with every outcome.}
  conditions:
    type: conditions
    note: There is no Ready and no reason. The error is in the message.
    values:
      healthy: [Synced=True]
      terminal: [Synced=False]
