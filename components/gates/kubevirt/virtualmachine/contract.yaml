version: 1
resource: {apiVersion: kubevirt.io/v1, kind: VirtualMachine}
role: workload
summary: Waits until the machine runs and is ready. Without the gate a new machine passes before KubeVirt has looked at it.
limits:
  - The root `observedGeneration` is the one that the running instance reflects, and Flux waits on it before any expression. After an edit that needs a restart, nothing passes until someone restarts the machine.
  - Crashes, pull errors and missing disks are retried, so they end in a timeout.
operator:
  name: KubeVirt
  repository: https://github.com/kubevirt/kubevirt
  versions: [v1.9.0]
  sources:
    - pkg/virt-controller/watch/vm/vm.go
    - pkg/virt-operator/resource/generate/components/webhooks.go
    - staging/src/kubevirt.io/api/core/v1/types.go

installedBy: {apiVersion: kubevirt.io/v1, kind: KubeVirt}
failWebhook: true
deletionLosesData: true # It owns the disks made from dataVolumeTemplates.
references:
  - {path: "spec.dataVolumeTemplates[].spec.storage.storageClassName", group: storage.k8s.io, kind: StorageClass}
  - {path: "spec.dataVolumeTemplates[].spec.pvc.storageClassName", group: storage.k8s.io, kind: StorageClass}
atRest:
  - {path: [spec, runStrategy], value: Halted, meaning: stopped}
  - {path: [spec, running], value: "false", meaning: stopped}

status:
  observedGeneration: {type: integer, note: Updated only while an instance exists.}
  desiredGeneration: integer
  created: boolean
  ready: boolean
  printableStatus:
    values:
      healthy: [Running]
      transient: [Provisioning, Starting, Stopping, Migrating, WaitingForVolumeBinding, WaitingForReceiver, Terminating, Unknown]
      ambiguous: [CrashLoopBackOff, ErrorUnschedulable, ErrImagePull, ImagePullBackOff, ErrorPvcNotFound, DataVolumeError]
      paused: [Stopped, Paused]
  conditions:
    type: conditions
    note: Ready and most others are copied from the instance.
    values:
      healthy: [Ready=True]
      ambiguous: [Ready=False/*, Failure=True/*, RestartRequired=True, ManualRecoveryRequired=True/*]
      paused: [Paused=True/*]
      neutral: [LiveMigratable=True, LiveMigratable=False/*, AgentConnected=True, DataVolumesReady=*/*]
  # The rest of what the CRD declares. No gate here reads it.
  changedBlockTracking: object
  instancetypeRef: object
  memoryDumpRequest: object
  preferenceRef: object
  restoreInProgress: string
  runStrategy: string
  snapshotInProgress: string
  startFailure: object
  stateChangeRequests: list
  volumeRequests: list
  volumeSnapshotStatuses: list
  volumeUpdateState: object
