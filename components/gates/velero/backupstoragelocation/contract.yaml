version: 1
resource: {apiVersion: velero.io/v1, kind: BackupStorageLocation}
role: workload
auxiliary: true
summary: Waits until Velero has reached the bucket.
limits:
  - There is no generation, so an edit passes on the old status until the next validation.
  - Credentials or the bucket may only be late, so a fault ends in a timeout. With a `validationFrequency` of zero the first answer stays.
operator:
  name: Velero
  repository: https://github.com/vmware-tanzu/velero
  versions: [v1.18.1]
  sources:
    - pkg/controller/backup_storage_location_controller.go
    - internal/storage/storagelocation.go

charts: [velero]
failWebhook: false
deletionLosesData: false
references:
  - {path: spec.credential.name, kind: Secret, keyAt: .key, holds: gate}

status:
  phase:
    values:
      healthy: [Available]
      ambiguous: [Unavailable]
  message: string
  lastValidationTime: string
  lastSyncedTime: string
  lastSyncedRevision: string
  accessMode: string
