version: 1
resource: {apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass}
role: workload
auxiliary: true
summary: Waits for Ready at the present generation, which means that its images, subnets, security groups and profile are found.
limits:
  - What is missing may only be late, so a fault ends in a timeout.
  - It does not show that a node can be launched.
operator:
  name: Karpenter
  repository: https://github.com/aws/karpenter-provider-aws
  versions: [v1.14.1]
  sources:
    - pkg/apis/v1/ec2nodeclass_status.go
    - pkg/controllers/nodeclass/

charts: [karpenter, karpenter-crd]
failWebhook: false
deletionLosesData: false

status:
  amis: list
  subnets: list
  securityGroups: list
  capacityReservations: list
  instanceProfile: string
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [Ready=True/Ready]
      transient: [Ready=Unknown/AwaitingReconciliation, Ready=Unknown/ReconcilingDependents]
      ambiguous: [Ready=False/UnhealthyDependents]
      neutral:
        - ValidationSucceeded=*/*
        - AMIsReady=*/*
        - SubnetsReady=*/*
        - SecurityGroupsReady=*/*
        - InstanceProfileReady=*/*
        - PlacementGroupReady=*/*
        - CapacityReservationsReady=*/*
