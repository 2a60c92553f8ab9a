version: 1
resource: {apiVersion: gateway.envoyproxy.io/v1alpha1, kind: HTTPRouteFilter}
role: configuration
summary: Holds a filter for routes, whose own status says whether it works.
operator:
  name: Envoy Gateway
  repository: https://github.com/envoyproxy/gateway
  versions: [v1.9.0]
  sources:
    - api/v1alpha1/httproutefilter_types.go

charts: [gateway-helm]
failWebhook: false
deletionLosesData: false
