version: 1
resource: {apiVersion: pkg.crossplane.io/v1, kind: Configuration}
role: workload
summary: Waits until the requested package is installed and its revision is healthy.
limits:
  - Unhealthy is also the normal state during an install, and pull errors are retried, so a broken package ends in a timeout.
  - Crossplane 1.x records no generation. There an edit shows only if it changes `package`.
operator:
  name: Crossplane
  repository: https://github.com/crossplane/crossplane
  versions: [v1.20.0, v2.3.4]
  sources:
    - apis/pkg/v1/conditions.go
    - internal/controller/pkg/manager/reconciler.go

charts: [crossplane]
failWebhook: false
deletionLosesData: true # Its definitions go, and with them every resource of their kinds.
atRest:
  - {path: [metadata, annotations, crossplane.io/paused], value: "true", meaning: paused}
waitsFor:
  - {what: a person to activate each revision, if: [spec.revisionActivationPolicy=Manual], timeline: activate-by-hand}

status:
  currentIdentifier: {follows: spec.package, note: The package that the current revision was made from.}
  currentRevision: string
  resolvedPackage: string
  conditions:
    type: conditions
    observedGeneration: true
    note: There is no Ready. The generation is written from v2.
    values:
      healthy: [Installed=True/ActivePackageRevision, Healthy=True/HealthyPackageRevision]
      transient: [Healthy=Unknown/UnknownPackageRevisionHealth]
      ambiguous: [Installed=False/UnpackingPackage, Healthy=False/UnhealthyPackageRevision]
      paused: [Installed=False/InactivePackageRevision, Synced=False/ReconcilePaused]
  # The rest of what the CRD declares. No gate here reads it.
  appliedImageConfigRefs: list
