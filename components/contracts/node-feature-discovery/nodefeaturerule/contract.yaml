version: 1
resource: {apiVersion: nfd.k8s-sigs.io/v1alpha1, kind: NodeFeatureRule}
role: configuration
summary: Holds rules for labelling nodes. It has no status.
operator:
  name: Node Feature Discovery
  repository: https://github.com/kubernetes-sigs/node-feature-discovery
  versions: [v0.19.0]
  sources:
    - deployment/base/nfd-crds/nfd-api-crds.yaml

charts: [node-feature-discovery]
failWebhook: false
deletionLosesData: false
