version: 1
resource: {apiVersion: grafana.integreatly.org/v1beta1, kind: GrafanaFolder}
role: workload
auxiliary: true
summary: Waits until the folder is in every Grafana that matches, and passes when none does. Fails on a folder that is its own parent.
limits:
  - A Grafana that is not ready yet does not match, so the folder passes before it exists there.
  - An error from Grafana is retried, so it ends in a timeout.
operator:
  name: grafana-operator
  repository: https://github.com/grafana/grafana-operator
  versions: [v5.24.0]
  sources:
    - controllers/folder_controller.go
    - controllers/controller_shared.go

charts: [grafana-operator]
needs: grafana-operator
failWebhook: false
deletionLosesData: false
atRest:
  - {path: [spec, suspend], value: "true", meaning: suspended}

status:
  NoMatchingInstances: boolean
  hash: string
  lastResync: string
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [FolderSynchronized=True/ApplySuccessful, NoMatchingInstance=True/EmptyAPIReply]
      ambiguous: [FolderSynchronized=False/ApplyFailed, NoMatchingInstance=True/ErrFetchingInstances]
      terminal: [InvalidSpec=True/CyclicParent]
      paused: [Suspended=True/ApplySuspended]
