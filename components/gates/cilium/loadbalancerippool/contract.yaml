version: 1
resource: {apiVersion: cilium.io/v2, kind: CiliumLoadBalancerIPPool}
role: workload
auxiliary: true
summary: Waits until the operator has counted the pool's addresses, and holds a pool that overlaps another, from which none is given out.
limits:
  - An overlap ends when the other pool changes, so it ends in a timeout.
  - A pool that is disabled or used up passes.
operator:
  name: Cilium
  repository: https://github.com/cilium/cilium
  versions: ["0267401"]
  sources:
    - operator/pkg/lbipam/lbipam.go

charts: [cilium]
failWebhook: false
deletionLosesData: false

status:
  conditions:
    type: conditions
    observedGeneration: true
    note: The counts are messages. A conflict keeps the generation at which it began.
    values:
      healthy: [cilium.io/IPsTotal=Unknown/noreason, cilium.io/PoolConflict=False/resolved]
      ambiguous: [cilium.io/PoolConflict=True/cidr_overlap]
      neutral: [cilium.io/IPsAvailable=Unknown/noreason, cilium.io/IPsUsed=Unknown/noreason]
