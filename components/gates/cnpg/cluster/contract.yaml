version: 1
resource: {apiVersion: postgresql.cnpg.io/v1, kind: Cluster}
role: workload
summary: Waits for the healthy phase with every instance ready, no switchover pending and the requested image.
limits:
  - The operator records no generation. An edit shows only if it changes `instances` or `imageName`, and a failed phase still counts just after the edit that fixes it.
  - A new image is recorded a moment before the rollout begins, and can pass in that moment.
  - Up to 1.29.0 a failed bootstrap job stays in `Setting up primary`, so it ends in a timeout and not in a failure.
operator:
  name: CloudNativePG
  repository: https://github.com/cloudnative-pg/cloudnative-pg
  versions: [v1.27.1, v1.30.0]
  sources:
    - api/v1/cluster_types.go
    - internal/controller/cluster_controller.go
    - internal/controller/cluster_status.go
    - pkg/reconciler/hibernation/
    - pkg/resources/status/transactions.go

charts: [cloudnative-pg]
createdBy:
  - {chart: cluster, nameAt: fullnameOverride}
needs: cloudnative-pg
failWebhook: true
deletionLosesData: true
secrets:
  - nameFrom: [metadata.name]
    suffix: -app
    keys: [{names: &login [username, user, password, dbname, host, port, pgpass, uri, jdbc-uri, fqdn-uri, fqdn-jdbc-uri]}]
  - {nameFrom: [metadata.name], suffix: -superuser, keys: [{names: *login}]}
  - {nameFrom: [metadata.name], suffix: -ca}
  - {nameFrom: [metadata.name], suffix: -server}
  - {nameFrom: [metadata.name], suffix: -replication}
produces:
  - {kind: Service, nameFrom: [metadata.name], suffix: -rw, ports: [5432]}
  - {kind: Service, nameFrom: [metadata.name], suffix: -ro, ports: [5432]}
  - {kind: Service, nameFrom: [metadata.name], suffix: -r, ports: [5432]}
  - {kind: Service, nameFrom: ["spec.managed.services.additional[].serviceTemplate.metadata.name"]}
  - {kind: ServiceAccount, nameFrom: [metadata.name]}
references:
  - {path: spec.bootstrap.initdb.secret.name, kind: Secret, holds: gate}
  - {path: "spec.externalClusters[].password.name", kind: Secret, keyAt: .key, holds: nothing}
  - {path: spec.superuserSecret.name, kind: Secret, holds: nothing}
  - {path: "spec.managed.roles[].passwordSecret.name", kind: Secret, holds: nothing}
  - {path: spec.imageCatalogRef.name, group: postgresql.cnpg.io, kind: ImageCatalog, kindAt: .kind, holds: nothing}
  - {path: spec.backup.barmanObjectStore.s3Credentials.accessKeyId.name, kind: Secret, keyAt: .key, holds: nothing}
  - {path: spec.backup.barmanObjectStore.s3Credentials.secretAccessKey.name, kind: Secret, keyAt: .key, holds: nothing}
  - {path: "spec.plugins[].parameters.barmanObjectName", group: barmancloud.cnpg.io, kind: ObjectStore, holds: nothing}
  - {path: spec.storage.storageClass, group: storage.k8s.io, kind: StorageClass}
  - {path: spec.storage.pvcTemplate.storageClassName, group: storage.k8s.io, kind: StorageClass}
  - {path: spec.walStorage.storageClass, group: storage.k8s.io, kind: StorageClass}
  - {path: spec.walStorage.pvcTemplate.storageClassName, group: storage.k8s.io, kind: StorageClass}
  - {path: "spec.tablespaces[].storage.storageClass", group: storage.k8s.io, kind: StorageClass}
atRest:
  - {path: [metadata, annotations, cnpg.io/hibernation], value: "on", meaning: hibernated}
  - {path: [metadata, annotations, cnpg.io/reconciliationLoop], value: disabled, meaning: paused}
waitsFor:
  - {what: a person to switch the primary in each rolling update, if: [spec.primaryUpdateStrategy=supervised], timeline: supervised}

status:
  phase:
    values:
      healthy: [Cluster in healthy state]
      transient:
        - Setting up primary
        - Creating a new replica
        - Waiting for the instances to become active
        - Switchover in progress
        - Failing over
        - Upgrading cluster
        - Upgrading Postgres major version
        - Online upgrade in progress
        - Cluster upgrade delayed
        - Applying configuration
        - Primary instance is being restarted in-place
        - Primary instance is being restarted without a switchover
        - Promoting to primary cluster
      ambiguous:
        - Cluster has incomplete or invalid image catalog
        - Cluster cannot proceed to reconciliation due to an unknown plugin being required
        - Cluster cannot proceed to reconciliation due to an error while interacting with plugins
        - Unknown plugin # In 1.24.
        - Unable to create required cluster objects
        - "Instance Status Extraction Error: HTTP communication issue"
      terminal:
        - Cluster is unrecoverable and needs manual intervention
        - Cluster is in an unrecoverable state, needs manual intervention # Up to 1.24.
        - Invalid cluster definition
        - Cluster cannot execute instance online upgrade due to missing architecture binary
        - Not enough disk space
      paused: [Waiting for user action]
  phaseReason: string
  instances: {type: integer, follows: spec.instances}
  readyInstances: {type: integer, follows: spec.instances}
  currentPrimary: string
  targetPrimary: string
  image: {follows: spec.imageName, note: Written from 1.23 and before any pod is replaced.}
  instanceNames: list
  instancesStatus: object
  healthyPVC: list
  timelineID: integer
  certificates: object
  writeService: string
  readService: string
  conditions:
    type: conditions
    note: Ready mirrors the phase and has one reason for every unhealthy phase, so it cannot show failure.
    values:
      healthy: [Ready=True/ClusterIsReady]
      ambiguous: [Ready=False/ClusterIsNotReady]
      paused:
        - cnpg.io/hibernation=False/WaitingForHealthy
        - cnpg.io/hibernation=False/DeletingPods
        - cnpg.io/hibernation=False/WaitingPodsDeletion
        - cnpg.io/hibernation=True/Hibernated
      neutral:
        - ContinuousArchiving=True/ContinuousArchivingSuccess
        - ContinuousArchiving=False/ContinuousArchivingFailing
        - LastBackupSucceeded=True/LastBackupSucceeded
        - LastBackupSucceeded=False/BackupStarted
        - LastBackupSucceeded=False/LastBackupFailed
        - ConsistentSystemID=True/Unique
        - ConsistentSystemID=False/NotFound
        - ConsistentSystemID=False/Mismatch
        - Initialized=False/BootstrapPending
        - Initialized=True/BootstrapCompleted
      neverWritten: [Ready=False/DetachedVolume, cnpg.io/hibernation=False/WrongAnnotationValue]
  # The rest of what the CRD declares. No gate here reads it.
  availableArchitectures: list
  cloudNativePGCommitHash: string
  cloudNativePGOperatorHash: string
  configMapResourceVersion: object
  currentPrimaryFailingSinceTimestamp: string
  currentPrimaryTimestamp: string
  danglingPVC: list
  demotionToken: string
  firstRecoverabilityPoint: string
  firstRecoverabilityPointByMethod: object
  initializingPVC: list
  instancesReportedState: object
  jobCount: integer
  lastFailedBackup: string
  lastPromotionToken: string
  lastSuccessfulBackup: string
  lastSuccessfulBackupByMethod: object
  latestGeneratedNode: integer
  managedRolesStatus: object
  onlineUpdateEnabled: boolean
  operatorCertificateFingerprint: string
  pgDataImageInfo: object
  pluginStatus: list
  podSelectorRefs: list
  poolerIntegrations: object
  pvcCount: integer
  resizingPVC: list
  secretsResourceVersion: object
  selector: string
  switchReplicaClusterStatus: object
  systemID: string
  tablespacesStatus: list
  targetPgDataImageInfo: object
  targetPrimaryTimestamp: string
  topology: object
  unusablePVC: list
