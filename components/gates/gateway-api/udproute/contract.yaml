version: 1
resource: {apiVersion: gateway.networking.k8s.io/v1, kind: UDPRoute}
role: workload
auxiliary: true
summary: Waits until every parent in the spec has accepted the route and resolved its backends. Fails on a backend kind or a number of rules that the Gateway cannot serve.
limits:
  - This is the contract of the API, with Envoy Gateway's reasons. On those of other implementations the gate waits.
  - A missing backend, grant or listener may only be late, and a listener that another route holds may come free. These end in a timeout.
  - Parents are matched by name, and by namespace where the route gives one. A silent listener beside one that answered goes unnoticed.
operator:
  name: Gateway API
  repository: https://github.com/kubernetes-sigs/gateway-api
  versions: [v1.6.1]
  sources:
    - apis/v1/udproute_types.go
    - apis/v1/shared_types.go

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
        - Accepted=False/NoMatchingParent
        - Accepted=False/UnsupportedValue
        - ResolvedRefs=False/BackendNotFound
        - ResolvedRefs=False/RefNotPermitted
        - ResolvedRefs=False/UnsupportedProtocol
      terminal: [Accepted=False/InvalidRule, ResolvedRefs=False/InvalidKind]
      neutral: ["*PolicyAffected=*/*"]
