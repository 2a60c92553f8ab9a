version: 1
resource: {apiVersion: cilium.io/v2alpha1, kind: CiliumL2AnnouncementPolicy}
role: configuration
summary: Says which Services are announced on which interfaces. There is nothing to wait for.
operator:
  name: Cilium
  repository: https://github.com/cilium/cilium
  versions: [main]
  sources:
    - pkg/k8s/apis/cilium.io/v2alpha1/

charts: [cilium]
failWebhook: false
deletionLosesData: false

status:
  conditions: list
