version: 1
resource: {apiVersion: gateway.envoyproxy.io/v1alpha1, kind: EnvoyProxy}
role: configuration
summary: Holds the settings of the proxies behind a GatewayClass or Gateway, whose own status says whether they work.
operator:
  name: Envoy Gateway
  repository: https://github.com/envoyproxy/gateway
  versions: [v1.9.0]
  sources:
    - api/v1alpha1/envoyproxy_types.go

charts: [gateway-helm]
failWebhook: false
deletionLosesData: false

status:
  ancestors: list
