version: 1
resource: {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB}
role: workload
summary: Waits for Ready with the requested replicas and no update pending. Ready alone is true before the new spec is rolled out.
limits:
  - The operator records no generation. Until it has seen an edit, only a change of `replicas` shows.
  - Errors are retried, so they end in a timeout.
  - With the update strategy OnDelete or Never, an update stays pending until someone deletes the pods.
operator:
  name: mariadb-operator
  repository: https://github.com/mariadb-operator/mariadb-operator
  versions: [v26.6.0]
  sources:
    - api/v1alpha1/condition_types.go
    - internal/controller/mariadb_controller_status.go
    - pkg/condition/ready.go

charts: [mariadb-operator, mariadb-operator-crds]
createdBy:
  - {chart: mariadb-cluster}
needs: mariadb-operator
failWebhook: true
deletionLosesData: false # The claims stay, unless pvcRetentionPolicy says otherwise.
produces:
  - {kind: Service, nameFrom: [metadata.name]}
  - {kind: Service, nameFrom: [metadata.name], suffix: -primary}
  - {kind: Service, nameFrom: [metadata.name], suffix: -secondary}
references:
  - {path: spec.storage.storageClassName, group: storage.k8s.io, kind: StorageClass}
  - {path: spec.storage.volumeClaimTemplate.storageClassName, group: storage.k8s.io, kind: StorageClass}
atRest:
  - {path: [spec, suspend], value: "true", meaning: suspended}
  - {path: [spec, replicas], value: "0", meaning: scaled to zero}
waitsFor:
  - {what: a person to delete its pods after each edit, if: [spec.updateStrategy.type=OnDelete], timeline: on-delete}

status:
  replicas: {type: integer, follows: spec.replicas, note: The ready pods. Left out while zero.}
  currentPrimary: string
  currentPrimaryPodIndex: integer
  conditions:
    type: conditions
    values:
      healthy: [Ready=True/StatefulSetReady, Ready=True/StorageResized, Ready=True/Maintenance, Updated=True/Updated]
      transient:
        - Ready=True/PendingUpdate
        - Ready=False/StatefulSetNotReady
        - Ready=False/Initializing
        - Ready=False/Updating
        - Ready=False/ScalingOut
        - Ready=False/SwitchPrimary
        - Ready=False/RestoreBackup
        - Ready=False/GaleraNotReady
        - Ready=False/ReplicaRecovering
        - Ready=False/ReplayBinlogs
        - Ready=False/ResizingStorage
        - Ready=False/WaitStorageResize
        - Updated=False/PendingUpdate
        - Updated=False/Updating
      ambiguous:
        - Ready=False/Failed
        - Ready=False/InitError
        - Ready=False/ScaleOutError
        - Ready=False/ReplicaRecoverError
        - Ready=False/ReplayBinlogsError
        - Ready=False/ArchiveBinlogsError
      paused: [Ready=False/Suspended, Ready=False/Cordoned]
      neutral:
        - Initialized=*/*
        - Galera*=*/*
        - ReplicationConfigured=*/*
        - PrimarySwitched=*/*
        - BackupRestored=*/*
        - StorageResized=*/*
        - ScaledOut=*/*
  # The rest of what the CRD declares. No gate here reads it.
  currentMultiClusterPrimary: string
  currentPrimaryFailingSince: string
  defaultVersion: string
  galeraRecovery: object
  pointInTimeRecovery: object
  replication: object
  rootPasswordHash: string
  scaleOutInitialIndex: integer
  tls: object
