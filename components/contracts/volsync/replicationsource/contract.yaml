version: 1
resource: {apiVersion: volsync.backube/v1alpha1, kind: ReplicationSource}
role: configuration
summary: Asks for backups of a claim. They run after the application is up, so nothing should wait for one.
operator:
  name: VolSync
  repository: https://github.com/backube/volsync
  versions: [v0.16.0]
  sources:
    - config/crd/bases/volsync.backube_replicationsources.yaml

charts: [volsync]
failWebhook: false
deletionLosesData: false

status:
  conditions: list
  lastManualSync: string
  lastSyncDuration: string
  lastSyncStartTime: string
  lastSyncTime: string
  nextSyncTime: string
  latestMoverStatus: object
  external: object
  restic: object
  rsync: object
  rsyncTLS: object
  syncthing: object
