version: 1
resource: {apiVersion: grafana.integreatly.org/v1beta1, kind: Grafana}
role: workload
summary: Waits until Grafana has answered the operator with its version. Fails on an override that cannot be merged.
limits:
  - The operator never reads the Deployment. In an upgrade the old pod answers, so the gate passes while the new one crashes; only a rollout check can tell.
  - Before v5.19.0 there is no generation, and an edit passes on the old status. Before v5.9.0 there is no version either, and the gate never passes.
operator:
  name: grafana-operator
  repository: https://github.com/grafana/grafana-operator
  versions: [v5.13.0, v5.24.0]
  sources:
    - api/v1beta1/grafana_types.go
    - controllers/grafana_controller.go
    - controllers/reconcilers/grafana/

charts: [grafana-operator]
needs: grafana-operator
failWebhook: false
deletionLosesData: true
secrets:
  - {nameFrom: [metadata.name], suffix: -admin-credentials}
produces:
  - {kind: Service, nameFrom: [metadata.name], suffix: -service}
references:
  - {path: spec.persistentVolumeClaim.spec.storageClassName, group: storage.k8s.io, kind: StorageClass}
atRest:
  - {path: [spec, suspend], value: "true", meaning: suspended}
  - {path: [spec, deployment, spec, replicas], value: "0", meaning: scaled to zero}

status:
  stage:
    note: Where the last pass stopped.
    values:
      healthy: [complete]
      ambiguous: [admin user, config, pvc, service account, service, ingress, plugins, deployment]
  stageStatus:
    note: v5.13.0 writes success before any pod runs. v5.24.0 writes failed until one answers.
    values:
      healthy: [success]
      transient: [in progress]
      ambiguous: [failed]
  version: string
  adminUrl: string
  lastMessage: string
  conditions:
    type: conditions
    observedGeneration: true
    note: Written from v5.19.0. On an error GrafanaReady is removed.
    values:
      healthy: [GrafanaReady=True/GrafanaReady]
      terminal: [Invalid*Override=True/MergingCustom*]
      paused: [Suspended=True/ReconcileSuspended]
      neverWritten: [GrafanaReady=False/*]
  # The rest of what the CRD declares. No gate here reads it.
  alertRuleGroups: list
  contactPoints: list
  dashboards: list
  datasources: list
  folders: list
  libraryPanels: list
  manifests: list
  muteTimings: list
  notificationTemplates: list
  serviceaccounts: list
