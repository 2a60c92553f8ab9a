version: 1
resource: {apiVersion: trust.cert-manager.io/v1alpha1, kind: Bundle}
role: workload
auxiliary: true
summary: Waits until the present generation is written to every namespace that matches.
limits:
  - A source may only be late, and Secret targets may be switched on by a later upgrade. So a fault ends in a timeout.
  - A namespace that is made later gets its copy later.
operator:
  name: trust-manager
  repository: https://github.com/cert-manager/trust-manager
  versions: [v0.24.0]
  sources:
    - pkg/bundle/bundle.go

charts: [trust-manager]
failWebhook: true
deletionLosesData: false

status:
  defaultCAVersion: string
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [Synced=True/Synced]
      ambiguous: [Synced=False/SourceNotFound, Synced=False/SourceBuildError, Synced=False/SecretTargetsDisabled, Synced=False/Sync*TargetFailed]
