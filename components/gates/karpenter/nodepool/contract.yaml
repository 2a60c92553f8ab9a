version: 1
resource: {apiVersion: karpenter.sh/v1, kind: NodePool}
role: workload
auxiliary: true
summary: Waits for Ready at the present generation, which means that the pool is valid and its node class is ready.
limits:
  - What is missing may only be late, so a fault ends in a timeout.
  - It does not show that a node can be launched.
operator:
  name: Karpenter
  repository: https://github.com/kubernetes-sigs/karpenter
  versions: [v1.14.1]
  sources:
    - pkg/apis/v1/nodepool_status.go
    - pkg/controllers/nodepool/readiness/controller.go

charts: [karpenter, karpenter-crd]
failWebhook: false
deletionLosesData: false

status:
  nodes: integer
  resources: object
  nodeClassObservedGeneration: integer
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [Ready=True/Ready]
      transient: [Ready=Unknown/AwaitingReconciliation, Ready=Unknown/ReconcilingDependents]
      ambiguous: [Ready=False/UnhealthyDependents]
      neutral:
        - ValidationSucceeded=*/*
        - NodeClassReady=*/*
        - NodeRegistrationHealthy=*/*
