version: 1
resource: {apiVersion: metallb.io/v1beta1, kind: IPAddressPool}
role: configuration
summary: Holds addresses to give out. Its status only counts them.
operator:
  name: MetalLB
  repository: https://github.com/metallb/metallb
  versions: [v0.16.1]
  sources:
    - config/crd/bases/metallb.io_ipaddresspools.yaml

charts: [metallb]
failWebhook: true
deletionLosesData: false

status:
  assignedIPv4: integer
  assignedIPv6: integer
  availableIPv4: integer
  availableIPv6: integer
