apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {namespace: flux-system, name: repo}
spec: {interval: 1m, url: "https://example.com/repo"}
status:
  observedGeneration: 1
  conditions: [{type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {namespace: flux-system, name: apps}
spec: {interval: 1m, prune: true, wait: true, sourceRef: {kind: GitRepository, name: repo}}
status:
  observedGeneration: 1
  conditions: [{type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]
  inventory:
    entries:
      - {id: default_db_helm.toolkit.fluxcd.io_HelmRelease, v: v2}
      - {id: default_settings__ConfigMap, v: v1}
      - {id: flux-system_slack_notification.toolkit.fluxcd.io_Provider, v: v1beta3}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {namespace: default, name: db}
spec:
  interval: 1m
  chartRef: {kind: OCIRepository, name: db}
  values: {password: hush-inline}
status:
  observedGeneration: 1
  conditions: [{type: Ready, status: "True", reason: InstallSucceeded, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]
  inventory:
    entries:
      - {id: default_orders_postgresql.cnpg.io_Cluster, v: v1}
      - {id: default_web_apps_Deployment, v: v1}
      - {id: default_db__Secret, v: v1}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: default, name: orders}
spec: {instances: 1}
status: {phase: Cluster in healthy state, instances: 1, readyInstances: 1, currentPrimary: orders-1, targetPrimary: orders-1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: default, name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: example.com/web}]}
status:
  observedGeneration: 1
  replicas: 1
  updatedReplicas: 1
  readyReplicas: 1
  availableReplicas: 1
  conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]
---
apiVersion: v1
kind: Pod
metadata: {namespace: flux-system, name: helm-controller-1}
spec: {containers: [{name: manager, image: "example.com/helm-controller:v1"}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
