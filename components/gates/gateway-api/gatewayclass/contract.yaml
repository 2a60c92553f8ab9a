version: 1
resource: {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass}
role: workload
summary: Waits until a controller accepts the class. Fails when it does not support the class.
limits:
  - This is the contract of the API. Implementations add reasons of their own, on which the gate waits.
  - Invalid parameters are also reported until the object they name exists, and an unsupported version until the CRDs are upgraded, so both end in a timeout.
  - A Flux Kustomization waits for classes before it applies other kinds. Under this gate, apply the controller and the parameters object from an earlier one.
operator:
  name: Gateway API
  repository: https://github.com/kubernetes-sigs/gateway-api
  versions: [v1.6.1]
  sources:
    - apis/v1/gatewayclass_types.go
    - conformance/utils/kubernetes/helpers.go

failWebhook: false
deletionLosesData: false

status:
  supportedFeatures: list
  conditions:
    type: conditions
    observedGeneration: true
    note: The CRD defaults Accepted to Unknown/Pending, with no generation.
    values:
      healthy: [Accepted=True/Accepted]
      transient: [Accepted=Unknown/Pending, Accepted=False/Pending]
      ambiguous: [Accepted=False/InvalidParameters, Accepted=False/UnsupportedVersion]
      terminal: [Accepted=False/Unsupported]
      neutral: [SupportedVersion=True/SupportedVersion, SupportedVersion=False/UnsupportedVersion]
