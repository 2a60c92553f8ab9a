version: 1
resource: {apiVersion: metallb.io/v1beta1, kind: L2Advertisement}
role: configuration
summary: Says which pools are announced. It has no status.
operator:
  name: MetalLB
  repository: https://github.com/metallb/metallb
  versions: [v0.16.1]
  sources:
    - config/crd/bases/metallb.io_l2advertisements.yaml

charts: [metallb]
failWebhook: true
deletionLosesData: false
