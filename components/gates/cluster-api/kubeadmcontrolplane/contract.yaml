version: 1
resource: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane}
role: workload
summary: Waits for Available at the present generation, with no rollout under way. It needs no pod network, so what installs one may wait for it.
limits:
  - Available means a quorum of etcd and one healthy machine, so it can pass before all replicas are up.
  - No state is final, so a control plane that cannot be built ends in a timeout.
  - It needs Cluster API 1.11 or later, which serves v1beta2.
operator:
  name: Cluster API
  repository: https://github.com/kubernetes-sigs/cluster-api
  versions: [v1.14.0]
  sources:
    - api/controlplane/kubeadm/v1beta2/kubeadm_control_plane_types.go
    - controlplane/kubeadm/reconcilers/kubeadmcontrolplane/status.go

installedBy: {apiVersion: operator.cluster.x-k8s.io/v1alpha2, kind: ControlPlaneProvider}
failWebhook: true
deletionLosesData: true

status:
  observedGeneration: {type: integer, note: Written only after a pass without error.}
  initialization: object
  replicas: integer
  readyReplicas: {type: integer, note: A machine is ready only once its node has a pod network.}
  availableReplicas: integer
  upToDateReplicas: integer
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [Available=True/Available]
      transient: [RollingOut=True/RollingOut]
      ambiguous: [Available=False/NotAvailable, Available=Unknown/InspectionFailed]
      paused: [Paused=True/Paused]
      neutral:
        - RollingOut=False/NotRollingOut
        - Paused=False/NotPaused
        - Initialized=*/*
        - CertificatesAvailable=*/*
        - EtcdClusterHealthy=*/*
        - ControlPlaneComponentsHealthy=*/*
        - MachinesReady=*/*
        - MachinesUpToDate=*/*
        - ScalingUp=*/*
        - ScalingDown=*/*
        - Remediating=*/*
        - Deleting=*/*
  # The rest of what the CRD declares. No gate here reads it.
  selector: string
  version: string
  versions: list
  lastRemediation: object
  deprecated: object
