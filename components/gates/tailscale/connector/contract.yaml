version: 1
resource: {apiVersion: tailscale.com/v1alpha1, kind: Connector}
role: workload
auxiliary: true
summary: Waits until the operator has set up the present generation. Fails on a spec that it refuses.
limits:
  - It does not show that the device has joined the tailnet, or that its routes are approved.
  - Other errors are retried, so they end in a timeout.
operator:
  name: Tailscale operator
  repository: https://github.com/tailscale/tailscale
  versions: [v1.102.3]
  sources:
    - cmd/k8s-operator/connector.go

charts: [tailscale-operator]
failWebhook: false
deletionLosesData: false

status:
  subnetRoutes: string
  isExitNode: boolean
  isAppConnector: boolean
  tailnetIPs: list
  hostname: string
  devices: list
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [ConnectorReady=True/ConnectorCreated]
      transient: [ConnectorReady=False/ConnectorCreating]
      ambiguous: [ConnectorReady=False/ConnectorCreationFailed]
      terminal: [ConnectorReady=False/ConnectorInvalid]
