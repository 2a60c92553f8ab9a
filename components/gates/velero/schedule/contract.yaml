version: 1
resource: {apiVersion: velero.io/v1, kind: Schedule}
role: workload
auxiliary: true
summary: Waits until Velero has accepted the schedule. One that it refuses never makes a backup.
limits:
  - There is no generation, so an edit passes on the old status, and a refusal outlives its fix for a moment. So the gate never fails, and a bad schedule ends in a timeout.
  - It does not show that any backup succeeds.
operator:
  name: Velero
  repository: https://github.com/vmware-tanzu/velero
  versions: [v1.18.1]
  sources:
    - pkg/controller/schedule_controller.go

charts: [velero]
failWebhook: false
deletionLosesData: false
atRest:
  - {path: [spec, paused], value: "true", meaning: paused}

status:
  phase:
    values:
      healthy: [Enabled]
      ambiguous: [FailedValidation]
      neverWritten: [New]
  validationErrors: list
  lastBackup: string
  lastSkipped: string
