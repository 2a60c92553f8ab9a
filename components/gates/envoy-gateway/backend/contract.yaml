version: 1
resource: {apiVersion: gateway.envoyproxy.io/v1alpha1, kind: Backend}
role: workload
auxiliary: true
summary: Waits for Accepted at the present generation.
limits:
  - A refusal may come from a late BackendTLSPolicy or from the API being switched off, so it ends in a timeout.
  - Nothing tells whether the endpoints answer.
operator:
  name: Envoy Gateway
  repository: https://github.com/envoyproxy/gateway
  versions: [v1.9.0]
  sources:
    - internal/gatewayapi/backend.go
    - internal/gatewayapi/status/backend.go

charts: [gateway-helm]
failWebhook: false
deletionLosesData: false

status:
  conditions:
    type: conditions
    observedGeneration: true
    note: A refusal has type and reason swapped. It stands beside the last Accepted, and stays after a fix.
    values:
      healthy: [Accepted=True/Accepted]
      ambiguous: [Invalid=False/Accepted]
