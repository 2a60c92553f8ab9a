version: 1
resource: {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
role: workload
summary: Waits for Available at the present generation, with no rollout under way. Where only v1beta1 is served it waits for Ready.
limits:
  - Available needs ready nodes, and they need a pod network. What installs the network must not wait for this gate.
  - No state is final, so a cluster that cannot be built ends in a timeout.
  - A topology change reaches the machines a moment after the Cluster has its generation, and can pass in that moment.
operator:
  name: Cluster API
  repository: https://github.com/kubernetes-sigs/cluster-api
  versions: [v1.14.0]
  sources:
    - api/core/v1beta2/cluster_types.go
    - core/reconcilers/cluster/

installedBy: {apiVersion: operator.cluster.x-k8s.io/v1alpha2, kind: CoreProvider}
failWebhook: true
deletionLosesData: true
secrets:
  - {nameFrom: [metadata.name], suffix: -kubeconfig}
  - {nameFrom: [metadata.name], suffix: -ca}
atRest:
  - {path: [spec, paused], value: "true", meaning: paused}
waitsFor:
  - what: its pod network
    timeline: no-pod-network
    dependant:
      charts: [cilium, calico, tigera-operator, flannel, antrea, kube-ovn, kube-router, aws-vpc-cni]
      hostPaths: [/etc/cni/net.d]

status:
  observedGeneration: {type: integer, note: Written only after a pass without error.}
  phase:
    note: Provisioned means infrastructure and an endpoint, not a working control plane. v1.10 could still write Failed.
    values:
      transient: [Pending, Provisioning, Deleting]
      neutral: [Provisioned]
      neverWritten: [Failed]
  initialization: object
  controlPlane: object
  workers: object
  conditions:
    type: conditions
    observedGeneration: true
    note: The summary is Available in v1beta2. In v1beta1 it is Ready, with no generation.
    values:
      healthy: [Available=True/Available, Ready=True]
      transient: [RollingOut=True/RollingOut, Available=Unknown/AvailableUnknown]
      ambiguous: [Available=False/NotAvailable, Available=Unknown/InternalError, Ready=False/*]
      paused: [Paused=True/Paused]
      neutral:
        - RollingOut=False/NotRollingOut
        - RollingOut=Unknown/*
        - Paused=False/NotPaused
        - InfrastructureReady=*/*
        - ControlPlaneInitialized=*/*
        - ControlPlaneAvailable=*/*
        - WorkersAvailable=*/*
        - RemoteConnectionProbe=*/*
        - TopologyReconciled=*/*
        - "*MachinesReady=*/*"
        - "*MachinesUpToDate=*/*"
        - ScalingUp=*/*
        - ScalingDown=*/*
        - Remediating=*/*
        - Deleting=*/*
  # The rest of what the CRD declares. No gate here reads it.
  deprecated: object
  failureDomains: list
