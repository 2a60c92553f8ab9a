version: 1
resource: {apiVersion: gateway.envoyproxy.io/v1alpha1, kind: EnvoyPatchPolicy}
role: workload
auxiliary: true
summary: Waits until the patches are applied to the proxy's configuration. Accepted alone is also true for a patch that matches nothing.
limits:
  - What a patch names may come with a later route, and the feature may be switched on by a later upgrade. So a fault ends in a timeout.
operator:
  name: Envoy Gateway
  repository: https://github.com/envoyproxy/gateway
  versions: [v1.9.0]
  sources:
    - internal/gatewayapi/envoypatchpolicy.go
    - internal/gatewayapi/status/envoypatchpolicy.go

charts: [gateway-helm]
failWebhook: false
deletionLosesData: false

status:
  ancestors[].ancestorRef: object
  ancestors[].controllerName: string
  ancestors[].conditions:
    type: conditions
    observedGeneration: true
    note: There are no conditions at the root.
    values:
      healthy: [Programmed=True/Programmed]
      ambiguous: [Accepted=False/Disabled, Accepted=False/Invalid, Programmed=False/Invalid, Programmed=False/ResourceNotFound]
      neutral: [Accepted=True/Accepted]
