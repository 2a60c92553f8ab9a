version: 1
resource: {apiVersion: volsync.backube/v1alpha1, kind: ReplicationDestination}
role: workload
auxiliary: true
summary: Waits until the restore that `trigger.manual` asks for is done. With a schedule, or no trigger, it waits for the first transfer.
limits:
  - A restore may take longer than the default timeout, and errors are retried, so they end in a timeout.
  - Only a new `trigger.manual` starts another restore. Any other edit passes on the old status.
  - A destination that receives from another cluster passes only once that cluster has sent.
operator:
  name: VolSync
  repository: https://github.com/backube/volsync
  versions: [v0.16.0]
  sources:
    - internal/controller/replicationdestination_controller.go
    - internal/controller/statemachine/machine.go

charts: [volsync]
failWebhook: false
deletionLosesData: false # It holds a copy.

status:
  lastManualSync: {follows: spec.trigger.manual, note: Written when a transfer ends.}
  lastSyncTime: string
  lastSyncStartTime: string
  lastSyncDuration: string
  nextSyncTime: string
  latestImage: object
  latestMoverStatus: object
  rsync: object
  rsyncTLS: object
  external: object
  conditions:
    type: conditions
    note: There is no Ready.
    values:
      neutral: [Synchronizing=True/SyncInProgress, Synchronizing=False/CleaningUp, Synchronizing=False/WaitingFor*]
      ambiguous: [Synchronizing=False/Error]
