version: 1
resource: {apiVersion: cilium.io/v2, kind: CiliumBGPPeerConfig}
role: configuration
summary: Holds the settings of BGP peers. Its status does not tell whether a session is up.
operator:
  name: Cilium
  repository: https://github.com/cilium/cilium
  versions: [main]
  sources:
    - pkg/k8s/apis/cilium.io/v2/

charts: [cilium]
failWebhook: false
deletionLosesData: false

status:
  conditions: list
