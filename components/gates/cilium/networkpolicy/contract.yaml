version: 1
resource: {apiVersion: cilium.io/v2, kind: CiliumNetworkPolicy}
role: workload
auxiliary: true
summary: Waits until the Cilium operator has found the policy valid. The API server admits rules that the agents cannot parse.
limits:
  - There is no generation, so an edit passes on the old status, and an old refusal outlives its fix for a moment. So the gate never fails, and an invalid policy ends in a timeout.
  - It does not show that any agent enforces the policy.
  - An operator without the validator, or with `--validate-network-policy=false`, writes no status, and the gate never passes.
operator:
  name: Cilium
  repository: https://github.com/cilium/cilium
  versions: [18d2912]
  sources:
    - operator/pkg/networkpolicy/cell.go

charts: [cilium]
failWebhook: false
deletionLosesData: false

status:
  conditions:
    type: conditions
    values:
      healthy: [Valid=True]
      ambiguous: [Valid=False]
  derivativePolicies: object
