version: 1
resource: {apiVersion: gateway.networking.k8s.io/v1, kind: ReferenceGrant}
role: configuration
summary: Allows references from another namespace. It has no status.
operator:
  name: Gateway API
  repository: https://github.com/kubernetes-sigs/gateway-api
  versions: [v1.6.1]
  sources:
    - config/crd/standard/gateway.networking.k8s.io_referencegrants.yaml

failWebhook: false
deletionLosesData: false
