version: 1
resource: {apiVersion: dragonflydb.io/v1alpha1, kind: Dragonfly}
role: workload
summary: Waits until a master is chosen and no rolling update is under way.
limits:
  - The operator records no generation, so an edit passes until the rollout starts.
  - There is no failed state and no count of pods. A lost replica does not show.
operator:
  name: Dragonfly operator
  repository: https://github.com/dragonflydb/dragonfly-operator
  versions: [v1.1.8, v1.6.1]
  sources:
    - internal/controller/dragonfly_controller.go
    - internal/controller/dragonfly_instance.go
    - internal/controller/util.go

charts: [dragonfly-operator]
failWebhook: false
deletionLosesData: true # The data is in memory. Snapshot claims stay.
produces:
  - {kind: Service, nameFrom: [metadata.name]}
references:
  - {path: spec.snapshot.persistentVolumeClaimSpec.storageClassName, group: storage.k8s.io, kind: StorageClass}

status:
  phase:
    note: v1.1.8 writes the two lower-case values, and an upgraded operator can leave them in place.
    values:
      healthy: [Ready, ready]
      transient: [ResourcesCreated, resources-created, Configuring, RollingUpdate]
  isRollingUpdate: {type: boolean, note: How v1.1.8 shows a rollout. Left out while false.}
