version: 1
resource: {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume}
role: never-settles
summary: Never waited for. Ready stays false until a consumer or an upload arrives, and an import can outlast any timeout.
limits:
  - A bad source URL does not show in the release. CDI retries it for ever, so waiting would not name it either.
operator:
  name: Containerized Data Importer
  repository: https://github.com/kubevirt/containerized-data-importer
  versions: [v1.64.0, v1.66.0]
  sources:
    - pkg/controller/datavolume/
    - pkg/operator/resources/cluster/apiserver.go

installedBy: {apiVersion: cdi.kubevirt.io/v1beta1, kind: CDI}
needs: cdi
failWebhook: true
deletionLosesData: true
references:
  - {path: spec.storage.storageClassName, group: storage.k8s.io, kind: StorageClass}
  - {path: spec.pvc.storageClassName, group: storage.k8s.io, kind: StorageClass}

status:
  phase:
    values:
      healthy: [Succeeded]
      transient:
        - Pending
        - PVCBound
        - ImportScheduled
        - ImportInProgress
        - CloneScheduled
        - CloneInProgress
        - SnapshotForSmartCloneInProgress
        - CloneFromSnapshotSourceInProgress
        - CSICloneInProgress
        - PrepClaimInProgress
        - RebindInProgress
        - UploadScheduled
        - Unknown
      paused: [WaitForFirstConsumer, PendingPopulation, UploadReady, Paused]
      terminal: [Failed]
      neverWritten: [ExpansionInProgress, NamespaceTransferInProgress, SmartClonePVCInProgress]
  progress: string
  restartCount: integer
  claimName: string
  conditions:
    type: conditions
    note: Running is false on a finished volume too, and its reasons are free text.
    values:
      healthy: [Ready=True, Bound=True/Bound]
      transient: [Ready=False/TransferRunning, Ready=Unknown, Bound=Unknown, Bound=False/Pending, Bound=False/NotFound]
      ambiguous: [Ready=False, Ready=False/*, Bound=False/ClaimLost, Bound=False/ErrClaimNotValid, Bound=False/ErrExceededQuota]
      neutral: [Running=True/*, Running=False, Running=False/*]
