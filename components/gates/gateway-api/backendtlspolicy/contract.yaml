version: 1
resource: {apiVersion: gateway.networking.k8s.io/v1, kind: BackendTLSPolicy}
role: workload
auxiliary: true
summary: Waits until the policy is accepted with its CA certificates resolved, and no Gateway refuses it. Fails on a CA reference of a kind that the Gateway cannot read.
limits:
  - It has no ancestor until a route uses its Service. Apply it with that route, not in something that the route waits for.
  - A missing CA may only be late, so it ends in a timeout.
operator:
  name: Gateway API
  repository: https://github.com/kubernetes-sigs/gateway-api
  versions: [v1.6.1]
  sources:
    - apis/v1/backendtlspolicy_types.go
    - apis/v1/policy_types.go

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
      healthy: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
      ambiguous: [Accepted=False/NoValidCACertificate, Accepted=False/Conflicted, ResolvedRefs=False/InvalidCACertificateRef]
      terminal: [ResolvedRefs=False/InvalidKind]
