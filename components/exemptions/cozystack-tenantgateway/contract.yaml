version: 1
resource: {apiVersion: gateway.cozystack.io/v1alpha1, kind: TenantGateway}
role: never-settles
summary: Never waited for. Ready needs every listener, and any attached route can add one whose certificate waits for DNS.
limits:
  - A Gateway that is never programmed does not show in the release.
  - Flux still waits for the root `observedGeneration` after an edit, so a stopped controller holds the release.
operator:
  name: Cozystack
  repository: https://github.com/cozystack/cozystack
  versions: [3c780acd4]
  sources:
    - api/gateway/v1alpha1/tenantgateway_types.go
    - internal/controller/tenantgateway/

charts: [cozystack-controller, cozy-cozystack-controller]
failWebhook: false
deletionLosesData: false

status:
  observedGeneration: integer
  listeners: list
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [Ready=True/Reconciled]
      transient: [Ready=False/GatewayNotAccepted, Ready=False/GatewayNotProgrammed, Ready=False/ListenersNotReady]
      ambiguous: [Ready=False/ReconcileError]
      neverWritten: [Programmed=*/*]
