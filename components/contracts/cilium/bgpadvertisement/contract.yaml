version: 1
resource: {apiVersion: cilium.io/v2, kind: CiliumBGPAdvertisement}
role: configuration
summary: Says what is advertised over BGP. It has no status.
operator:
  name: Cilium
  repository: https://github.com/cilium/cilium
  versions: [main]
  sources:
    - pkg/k8s/apis/cilium.io/v2/

charts: [cilium]
failWebhook: false
deletionLosesData: false
