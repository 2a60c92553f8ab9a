version: 1
resource: {apiVersion: cdi.kubevirt.io/v1beta1, kind: CDI}
role: workload
summary: Waits until CDI's controller, API server and upload proxy are ready at the operator's version. The DataVolume CRD and webhooks exist by then.
limits:
  - The operator records no generation, so an edit shows only if it leaves a Deployment unready.
operator:
  name: Containerized Data Importer
  repository: https://github.com/kubevirt/containerized-data-importer
  versions: [v1.64.0]
  sources:
    - pkg/operator/controller/cr-manager.go
    - pkg/operator/controller/reconciler-hooks.go
    - vendor/kubevirt.io/controller-lifecycle-operator-sdk/pkg/sdk/

charts: [kubevirt-cdi-operator, cozy-kubevirt-cdi-operator]
createdBy:
  - {chart: cozy-kubevirt-cdi}
needs: cdi-operator
failWebhook: false
deletionLosesData: true # It owns the DataVolume CRD, and each DataVolume owns its claim.

status:
  phase:
    values:
      healthy: [Deployed]
      transient: [Deploying, Upgrading, Deleting, Deleted]
      terminal: [Error]
  operatorVersion: string
  targetVersion: string
  observedVersion: string
  conditions:
    type: conditions
    note: Available stays true through an upgrade and while a Deployment is down.
    values:
      healthy: [Available=True/DeployCompleted, Available=True, Progressing=False, Degraded=False]
      transient: [Available=False, Progressing=True/DeployStarted, Progressing=True, Degraded=True/UpgradeStarted]
      ambiguous:
        - Degraded=True
        - Degraded=True/CreateResources
        - Degraded=True/CreateNamespaceResources
        - Degraded=True/CreateDynamicResources
      terminal: [Degraded=True/ConfigError]
