version: 1
resource: {apiVersion: gateway.networking.k8s.io/v1, kind: GRPCRoute}
role: workload
auxiliary: true
summary: Waits until every parent in the spec has accepted the route and resolved its backends. Fails on a rule, filter or backend kind that the Gateway cannot serve.
limits:
  - This is the contract of the API. Implementations add reasons of their own, on which the gate waits.
  - A missing backend, grant, listener, filter or TLS policy may only be late, so it ends in a timeout.
  - Envoy Gateway reports a late filter or mirror as an unsupported value. So a route with a filter that names another object never fails for that reason.
  - A backend without ready pods passes, since a canary or a workload that is scaled to zero has none.
  - Envoy Gateway 1.9.0 does not look again when a mirror's Service arrives late.
  - Parents are matched by name, and by namespace where the route gives one. A silent listener beside one that answered goes unnoticed.
operator:
  name: Gateway API
  repository: https://github.com/kubernetes-sigs/gateway-api
  versions: [v1.6.1]
  sources:
    - apis/v1/grpcroute_types.go
    - apis/v1/shared_types.go
    - conformance/utils/kubernetes/helpers.go

failWebhook: false
deletionLosesData: false

status:
  parents[].parentRef: {type: object, follows: "spec.parentRefs[]"}
  parents[].controllerName: string
  parents[].conditions:
    type: conditions
    observedGeneration: true
    note: There are no conditions at the root. Without a controller or a Gateway there are no parents either.
    values:
      healthy: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
      transient: [Accepted=Unknown/Pending]
      ambiguous:
        - Accepted=False/NotAllowedByListeners
        - Accepted=False/NoMatchingListenerHostname
        - Accepted=False/NoMatchingParent
        - ResolvedRefs=False/BackendNotFound
        - ResolvedRefs=False/RefNotPermitted
        - ResolvedRefs=False/UnsupportedProtocol
        - ResolvedRefs=False/UnsupportedValue
        - ResolvedRefs=False/InvalidBackendFilters
      terminal:
        - Accepted=False/UnsupportedValue
        - Accepted=False/IncompatibleFilters
        - ResolvedRefs=False/InvalidKind
        - PartiallyInvalid=True/UnsupportedValue
      neutral: ["*PolicyAffected=*/*", BackendsAvailable=False/EndpointsNotFound]
