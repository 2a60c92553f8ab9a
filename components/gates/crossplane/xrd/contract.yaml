version: 1
resource: {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition}
role: workload
summary: Waits until the CRD of the composite is served and watched, and that of its claim if it has one.
limits:
  - Errors are only events, so a bad schema ends in a timeout.
  - Crossplane 1 records no generation, so there an edit passes on the old status.
operator:
  name: Crossplane
  repository: https://github.com/crossplane/crossplane
  versions: [v1.20.0, v2.3.4]
  sources:
    - internal/controller/apiextensions/definition/reconciler.go
    - internal/controller/apiextensions/offered/reconciler.go

charts: [crossplane]
failWebhook: false
deletionLosesData: true # Every composite goes with it.

status:
  controllers: object
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [Established=True/WatchingCompositeResource, Offered=True/WatchingCompositeResourceClaim]
      transient: [Established=False/TerminatingCompositeResource, Offered=False/TerminatingCompositeResourceClaim]
