version: 1
object:
  spec: {instances: 2, imageName: "postgresql:17.5"}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        status: {image: "postgresql:17.5", writeService: example-rw, readService: example-r}
        conditions: [ConsistentSystemID=False/NotFound]
      - state: starting
        verdict: InProgress
        status: {phase: Setting up primary, instances: 1, targetPrimary: example-1}
        conditions: [Ready=False/ClusterIsNotReady]
      - state: starting
        verdict: InProgress
        status: {phase: Creating a new replica, readyInstances: 1, currentPrimary: example-1}
        conditions: [ConsistentSystemID=True/Unique, ContinuousArchiving=True/ContinuousArchivingSuccess]
      - state: healthy
        verdict: Current
        status: {phase: Cluster in healthy state, instances: 2, readyInstances: 2}
        conditions: [Ready=True/ClusterIsReady]

  - name: scale
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {instances: 3}}
      - state: rolling
        verdict: InProgress
        status: {phase: Creating a new replica, instances: 3}
        conditions: [Ready=False/ClusterIsNotReady]
      - state: healthy
        verdict: Current
        status: {phase: Cluster in healthy state, readyInstances: 3}
        conditions: [Ready=True/ClusterIsReady]
      - {state: degraded, verdict: InProgress, note: a pod turns unready and the phase stays healthy, status: {readyInstances: 2}}
      - {state: edit-unseen, verdict: InProgress, note: scaled down to the number that is ready, spec: {instances: 2}}
      - {state: rolling, verdict: InProgress, note: the pod is back before an instance is removed, status: {readyInstances: 3}}
      - {state: healthy, verdict: Current, status: {instances: 2, readyInstances: 2}}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {imageName: "postgresql:17.6"}}
      - state: rolling
        verdict: InProgress
        status: {phase: Upgrading cluster, image: "postgresql:17.6"}
        conditions: [Ready=False/ClusterIsNotReady]
      - {state: rolling, verdict: InProgress, status: {phase: Switchover in progress, targetPrimary: example-2}}
      - state: healthy
        verdict: Current
        status: {phase: Cluster in healthy state, currentPrimary: example-2}
        conditions: [Ready=True/ClusterIsReady]
      - {state: rolling, verdict: InProgress, note: a new primary is chosen before the phase changes, status: {targetPrimary: example-1}}

  - name: supervised
    from: create
    steps:
      - state: paused
        verdict: InProgress
        note: the replicas are updated, and the primary waits to be switched
        spec: {primaryUpdateStrategy: supervised, imageName: "postgresql:17.6"}
        status: {phase: Waiting for user action, image: "postgresql:17.6"}
        conditions: [Ready=False/ClusterIsNotReady]

  - name: tune
    from: create
    steps:
      - state: edit-unseen
        verdict: Current
        limit: nothing in the status reflects a change of parameters
        spec: {postgresql: {parameters: {max_connections: "200"}}}

  - name: image-catalog
    from: create
    steps:
      - state: retrying
        verdict: InProgress
        spec: {imageName: null, imageCatalogRef: {apiGroup: postgresql.cnpg.io, kind: ImageCatalog, name: postgresql, major: 17}}
        status: {phase: Cluster has incomplete or invalid image catalog}
        conditions: [Ready=False/ClusterIsNotReady]
      - state: healthy
        verdict: Current
        status: {phase: Cluster in healthy state}
        conditions: [Ready=True/ClusterIsReady]

  - name: disk-full
    from: create
    steps:
      - state: failed
        verdict: Failed
        status: {phase: Not enough disk space, phaseReason: a volume is full, readyInstances: 1}
        conditions: [Ready=False/ClusterIsNotReady]
      - state: recovering
        verdict: Failed
        limit: with no generation the old failure cannot be told from a new one
        spec: {storage: {size: 20Gi}}
      - {state: rolling, verdict: InProgress, status: {phase: Waiting for the instances to become active, phaseReason: null}}
      - state: healthy
        verdict: Current
        status: {phase: Cluster in healthy state, readyInstances: 2}
        conditions: [Ready=True/ClusterIsReady]

  - name: other-failures
    from: create
    steps:
      - state: failed
        verdict: Failed
        note: a bad promotion token leaves Ready true
        status: {phase: Cluster is unrecoverable and needs manual intervention}
      - state: failed
        verdict: Failed
        status: {phase: Invalid cluster definition}
        conditions: [Ready=False/ClusterIsNotReady]
      - state: failed
        verdict: Failed
        status: {phase: Cluster cannot execute instance online upgrade due to missing architecture binary}

  - name: hibernate
    from: create
    steps:
      - state: paused
        verdict: InProgress
        note: the pods are about to go
        metadata: {annotations: {cnpg.io/hibernation: "on"}}
        conditions: [cnpg.io/hibernation=False/DeletingPods]
      - state: paused
        verdict: InProgress
        note: no pod runs, yet the phase is healthy and Ready is true
        status: {readyInstances: null}
        conditions: [cnpg.io/hibernation=True/Hibernated]
      - state: starting
        verdict: InProgress
        metadata: {annotations: {cnpg.io/hibernation: "off"}}
        conditions: [-cnpg.io/hibernation]
      - {state: healthy, verdict: Current, status: {readyInstances: 2}}

  - name: freeze
    from: create
    steps:
      - state: paused
        verdict: InProgress
        note: the status is no longer updated
        metadata: {annotations: {cnpg.io/reconciliationLoop: disabled}}

  - name: before-1.23
    from: create
    steps:
      - {state: healthy, verdict: Current, note: no image in the status, status: {image: null}}
      - state: failed
        verdict: Failed
        status: {phase: "Cluster is in an unrecoverable state, needs manual intervention", readyInstances: null}
        conditions: [Ready=False/ClusterIsNotReady]

equivalent:
  - mutant: "current: status.?readyInstances == optional.of(spec.instances) => status.?readyInstances >= optional.of(spec.instances)"
    reason: no more instances are ready than exist, and the next clause pins how many exist
  - mutant: "current: status.?instances.orValue(spec.instances) == spec.instances => status.?instances.orValue(spec.instances) <= spec.instances"
    reason: no fewer instances exist than are ready, and the clause before pins how many are ready
