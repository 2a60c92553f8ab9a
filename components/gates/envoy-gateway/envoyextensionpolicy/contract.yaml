version: 1
resource: {apiVersion: gateway.envoyproxy.io/v1alpha1, kind: EnvoyExtensionPolicy}
role: workload
auxiliary: true
summary: Waits until the policy is accepted at the present generation, and no Gateway refuses it.
limits:
  - A late ConfigMap, Secret or backend is reported like a mistake, and a conflict ends when the other policy goes. So a refusal ends in a timeout.
  - A policy whose targets do not exist gets no status and never passes. One absent target beside another goes unnoticed.
operator:
  name: Envoy Gateway
  repository: https://github.com/envoyproxy/gateway
  versions: [v1.9.0]
  sources:
    - internal/gatewayapi/status/policy.go
    - internal/gatewayapi/envoyextensionpolicy.go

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
      healthy: [Accepted=True/Accepted]
      ambiguous: [Accepted=False/Invalid, Accepted=False/Conflicted, Accepted=False/TargetNotFound]
      neutral: [Overridden=True/*, Merged=True/*, Warning=True/*, Aggregated=True/*]
