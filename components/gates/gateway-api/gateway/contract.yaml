version: 1
resource: {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway}
role: workload
summary: Waits until the Gateway and each listener are accepted and programmed. Fails on a type of address that is not supported.
limits:
  - This is the contract of the API. Implementations add reasons of their own, on which the gate waits.
  - Invalid listeners and parameters are also reported while a certificate or the parameters object is on its way, so they end in a timeout.
  - NGINX Gateway Fabric calls a Gateway invalid while its class is missing or not accepted, so that too ends in a timeout.
operator:
  name: Gateway API
  repository: https://github.com/kubernetes-sigs/gateway-api
  versions: [v1.6.1]
  sources:
    - apis/v1/gateway_types.go
    - conformance/utils/kubernetes/helpers.go

failWebhook: false
deletionLosesData: false
references:
  - {path: spec.gatewayClassName, group: gateway.networking.k8s.io, kind: GatewayClass}

status:
  addresses: list
  conditions:
    type: conditions
    observedGeneration: true
    note: The CRD defaults both conditions to Unknown/Pending, with no generation.
    values:
      healthy: [Accepted=True/Accepted, Programmed=True/Programmed]
      transient: [Accepted=Unknown/Pending, Programmed=Unknown/Pending, Programmed=False/Pending]
      ambiguous:
        - Accepted=True/ListenersNotValid
        - Accepted=False/ListenersNotValid
        - Accepted=False/InvalidParameters
        - Accepted=False/Invalid
        - Programmed=False/Invalid
        - Programmed=False/AddressNotAssigned
        - Programmed=False/AddressNotUsable
        - Programmed=False/NoResources
      terminal: [Accepted=False/UnsupportedAddress]
      neutral: [ResolvedRefs=*/*, InsecureFrontendValidationMode=*/*]
      neverWritten: [Ready=*/*]
  listeners[].name: string
  listeners[].attachedRoutes: integer
  listeners[].supportedKinds: list
  listeners[].conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [Accepted=True/Accepted, Programmed=True/Programmed, ResolvedRefs=True/ResolvedRefs, Conflicted=False/NoConflicts]
      transient: [Accepted=Unknown/Pending, Programmed=Unknown/Pending, Programmed=False/Pending]
      ambiguous:
        - Accepted=False/PortUnavailable
        - Accepted=False/UnsupportedProtocol
        - Programmed=False/Invalid
        - ResolvedRefs=False/InvalidCertificateRef
        - ResolvedRefs=False/InvalidRouteKinds
        - ResolvedRefs=False/RefNotPermitted
        - Conflicted=True/HostnameConflict
        - Conflicted=True/ProtocolConflict
      neutral: [OverlappingTLSConfig=*/*]
  # The rest of what the CRD declares. No gate here reads it.
  attachedListenerSets: integer
