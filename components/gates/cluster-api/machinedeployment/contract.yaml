version: 1
resource: {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
role: workload
summary: Waits for Available at the present generation, with no rollout under way and at least one machine, unless it asks for none.
limits:
  - A machine is available once its node is ready, which needs a pod network. What installs the network must not wait for this gate.
  - No state is final, so machines that cannot be built end in a timeout.
  - It needs Cluster API 1.11 or later, which serves v1beta2.
operator:
  name: Cluster API
  repository: https://github.com/kubernetes-sigs/cluster-api
  versions: [v1.14.0]
  sources:
    - api/core/v1beta2/machinedeployment_types.go
    - core/reconcilers/machinedeployment/machinedeployment_status.go

installedBy: {apiVersion: operator.cluster.x-k8s.io/v1alpha2, kind: CoreProvider}
failWebhook: true
deletionLosesData: false
atRest:
  - {path: [spec, paused], value: "true", meaning: paused}
waitsFor:
  - what: its pod network
    timeline: no-pod-network
    dependant:
      kubeConfig: {nameFrom: [spec.clusterName], suffix: -kubeconfig}
      charts: [cilium, calico, tigera-operator, flannel, antrea, kube-ovn, kube-router, aws-vpc-cni]
      hostPaths: [/etc/cni/net.d]

status:
  observedGeneration: {type: integer, note: Written only after a pass without error.}
  replicas: integer
  availableReplicas: {type: integer, follows: spec.replicas}
  conditions:
    type: conditions
    observedGeneration: true
    note: Available allows for maxUnavailable, so it can be True with no machine.
    values:
      healthy: [Available=True/Available]
      transient: [RollingOut=True/RollingOut, Available=Unknown/WaitingFor*]
      ambiguous: [Available=False/NotAvailable, Available=Unknown/InternalError]
      paused: [Paused=True/Paused]
      neutral:
        - RollingOut=False/NotRollingOut
        - Paused=False/NotPaused
        - MachinesReady=*/*
        - MachinesUpToDate=*/*
        - ScalingUp=*/*
        - ScalingDown=*/*
        - Remediating=*/*
        - Deleting=*/*
  # The rest of what the CRD declares. No gate here reads it.
  phase: string
  readyReplicas: integer
  upToDateReplicas: integer
  selector: string
  versions: list
  deprecated: object
