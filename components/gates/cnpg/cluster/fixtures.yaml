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

  - name: recorded
    recorded: {operator: CloudNativePG v1.30.0, standIns: [the kubelet and its pods, the instance manager]}
    steps:
      - {state: no-status, verdict: Unknown, note: 'two instances are asked for, and the second is slow', spec: {imageName: value-1}}
      - {state: no-status, verdict: Unknown, metadata: {generation: 2}}
      - {state: first-status, verdict: InProgress, status: {}}
      - {state: starting, verdict: InProgress, status: {image: value-1}}
      - {state: starting, verdict: InProgress, conditions: [Initialized=False/BootstrapPending]}
      - {state: starting, verdict: InProgress, conditions: [ConsistentSystemID=False/NotFound]}
      - {state: starting, verdict: InProgress, status: {targetPrimary: example-1}}
      - {state: starting, verdict: InProgress, status: {phase: Setting up primary}, conditions: [Ready=False/ClusterIsNotReady]}
      - {state: starting, verdict: InProgress, status: {instances: 1}, conditions: [Initialized=True/BootstrapCompleted]}
      - {state: starting, verdict: InProgress, status: {phase: Waiting for the instances to become active}}
      - {state: starting, verdict: InProgress, status: {currentPrimary: example-1}}
      - {state: starting, verdict: InProgress, conditions: [ConsistentSystemID=True/Unique]}
      - {state: starting, verdict: InProgress, status: {readyInstances: 1}}
      - {state: starting, verdict: InProgress, status: {phase: Creating a new replica}}
      - {state: starting, verdict: InProgress, status: {instances: 2}}
      - {state: starting, verdict: InProgress, note: it starts, status: {phase: Waiting for the instances to become active}}
      - {state: starting, verdict: InProgress, status: {readyInstances: 2}}
      - {state: healthy, verdict: Current, status: {phase: Cluster in healthy state}, conditions: [Ready=True/ClusterIsReady]}
      - {state: edit-unseen, verdict: InProgress, note: a third is asked for, spec: {instances: 3}}
      - {state: rolling, verdict: InProgress, status: {phase: Creating a new replica}, conditions: [Ready=False/ClusterIsNotReady]}
      - {state: rolling, verdict: InProgress, status: {instances: 3}}
      - {state: rolling, verdict: InProgress, status: {phase: Waiting for the instances to become active}}
      - {state: rolling, verdict: InProgress, status: {readyInstances: 3}}
      - {state: healthy, verdict: Current, status: {phase: Cluster in healthy state}, conditions: [Ready=True/ClusterIsReady]}
      - {state: edit-unseen, verdict: InProgress, note: and given up, spec: {instances: 2}}
      - {state: healthy, verdict: Current, status: {instances: 2, readyInstances: 2}}
      - state: rolling
        verdict: InProgress
        status: {phase: Waiting for the instances to become active}
        conditions: [Ready=False/ClusterIsNotReady]
      - {state: healthy, verdict: Current, status: {phase: Cluster in healthy state}, conditions: [Ready=True/ClusterIsReady]}
      - {state: degraded, verdict: InProgress, note: the replica crashes, status: {readyInstances: 1}}
      - {state: healthy, verdict: Current, note: it recovers, status: {readyInstances: 2}}
      - {state: edit-unseen, verdict: InProgress, note: a new image, spec: {imageName: value-2}}
      - {state: rolling, verdict: Current, limit: the image is written before the phase changes, status: {image: value-2}}
      - {state: rolling, verdict: InProgress, status: {phase: Upgrading cluster}, conditions: [Ready=False/ClusterIsNotReady]}
      - {state: rolling, verdict: InProgress, status: {readyInstances: 1}}
      - {state: rolling, verdict: InProgress, status: {phase: Waiting for the instances to become active}}
      - {state: rolling, verdict: InProgress, status: {readyInstances: 2}}
      - {state: rolling, verdict: InProgress, status: {phase: Primary instance is being restarted without a switchover}}
      - {state: rolling, verdict: InProgress, status: {readyInstances: 1}}
      - {state: rolling, verdict: InProgress, status: {readyInstances: 2}}
      - {state: healthy, verdict: Current, status: {phase: Cluster in healthy state}, conditions: [Ready=True/ClusterIsReady]}
      - {state: degraded, verdict: InProgress, note: every pod crashes, status: {readyInstances: null}}
      - {state: degraded, verdict: InProgress, conditions: [ConsistentSystemID=False/NotFound]}
      - {state: degraded, verdict: InProgress, note: they recover, conditions: [ConsistentSystemID=True/Unique]}
      - {state: healthy, verdict: Current, status: {readyInstances: 2}}
      - {state: paused, verdict: InProgress, note: it is hibernated, metadata: {annotations: {cnpg.io/hibernation: "on"}}}
      - {state: paused, verdict: InProgress, conditions: [cnpg.io/hibernation=False/DeletingPods]}
      - {state: paused, verdict: InProgress, status: {readyInstances: 1}, conditions: [cnpg.io/hibernation=False/WaitingPodsDeletion]}
      - {state: paused, verdict: InProgress, conditions: [cnpg.io/hibernation=False/DeletingPods]}
      - {state: paused, verdict: InProgress, status: {readyInstances: null}, conditions: [cnpg.io/hibernation=False/WaitingPodsDeletion]}
      - {state: paused, verdict: InProgress, conditions: [ConsistentSystemID=False/NotFound]}
      - {state: paused, verdict: InProgress, conditions: [cnpg.io/hibernation=True/Hibernated]}

  - name: recorded-failed-bootstrap
    recorded: {operator: CloudNativePG v1.30.0, standIns: [the kubelet and its pods, the instance manager]}
    steps:
      - {state: no-status, verdict: Unknown, note: the first job fails for good, spec: {imageName: value-1}}
      - {state: no-status, verdict: Unknown, metadata: {generation: 2}}
      - {state: first-status, verdict: InProgress, status: {}}
      - {state: starting, verdict: InProgress, status: {image: value-1}}
      - {state: starting, verdict: InProgress, conditions: [Initialized=False/BootstrapPending]}
      - {state: starting, verdict: InProgress, conditions: [ConsistentSystemID=False/NotFound]}
      - {state: starting, verdict: InProgress, status: {targetPrimary: example-1}}
      - {state: starting, verdict: InProgress, status: {phase: Setting up primary}, conditions: [Ready=False/ClusterIsNotReady]}
      - {state: starting, verdict: InProgress, status: {instances: 1}, conditions: [Initialized=True/BootstrapCompleted]}
      - {state: failed, verdict: Failed, status: {phase: Cluster is unrecoverable and needs manual intervention}}

  - name: recorded-late-catalog
    recorded: {operator: CloudNativePG v1.30.0, standIns: [the kubelet and its pods, the instance manager]}
    steps:
      - {state: no-status, verdict: Unknown, note: the image catalog is late, spec: {imageName: null, instances: 1}}
      - {state: no-status, verdict: Unknown, metadata: {generation: 2}}
      - {state: first-status, verdict: InProgress, status: {}}
      - state: starting
        verdict: InProgress
        status: {phase: Cluster has incomplete or invalid image catalog}
        conditions: [Ready=False/ClusterIsNotReady]
      - {state: starting, verdict: InProgress, note: what was late arrives, status: {image: value-1}}
      - {state: starting, verdict: InProgress, conditions: [Initialized=False/BootstrapPending]}
      - {state: starting, verdict: InProgress, conditions: [ConsistentSystemID=False/NotFound]}
      - {state: starting, verdict: InProgress, status: {targetPrimary: example-1}}
      - {state: starting, verdict: InProgress, status: {phase: Setting up primary}}
      - {state: starting, verdict: InProgress, status: {instances: 1}, conditions: [Initialized=True/BootstrapCompleted]}
      - {state: starting, verdict: InProgress, status: {phase: Waiting for the instances to become active}}
      - {state: starting, verdict: InProgress, status: {currentPrimary: example-1}}
      - {state: starting, verdict: InProgress, conditions: [ConsistentSystemID=True/Unique]}
      - {state: starting, verdict: InProgress, status: {readyInstances: 1}}
      - {state: healthy, verdict: Current, status: {phase: Cluster in healthy state}, conditions: [Ready=True/ClusterIsReady]}
      - state: edit-unseen
        verdict: Current
        note: an edit is invalid, and no webhook refuses it
        limit: the operator records no generation
        metadata: {generation: 3}
      - {state: failed, verdict: Failed, status: {phase: Invalid cluster definition}, conditions: [Ready=False/ClusterIsNotReady]}
      - {state: recovering, verdict: Failed, note: the edit is undone, limit: the operator records no generation, metadata: {generation: 4}}
      - {state: healthy, verdict: Current, status: {phase: Cluster in healthy state}, conditions: [Ready=True/ClusterIsReady]}

  - name: recorded-supervised
    recorded: {operator: CloudNativePG v1.30.0, standIns: [the kubelet and its pods, the instance manager]}
    steps:
      - state: healthy
        verdict: Current
        metadata: {generation: 2}
        spec: {imageName: value-1}
        status:
          currentPrimary: example-1
          image: value-1
          instances: 2
          phase: Cluster in healthy state
          readyInstances: 2
          targetPrimary: example-1
        conditions: [Initialized=True/BootstrapCompleted, ConsistentSystemID=True/Unique, Ready=True/ClusterIsReady]
      - {state: edit-unseen, verdict: InProgress, note: 'a new image, with a supervised update', spec: {imageName: value-2}}
      - {state: rolling, verdict: Current, limit: the image is written before the phase changes, status: {image: value-2}}
      - {state: rolling, verdict: InProgress, status: {phase: Upgrading cluster}, conditions: [Ready=False/ClusterIsNotReady]}
      - {state: rolling, verdict: InProgress, status: {readyInstances: 1}}
      - {state: rolling, verdict: InProgress, status: {phase: Waiting for the instances to become active}}
      - {state: rolling, verdict: InProgress, status: {readyInstances: 2}}
      - {state: paused, verdict: InProgress, status: {phase: Waiting for user action}}

equivalent:
  - mutant: "current: status.?readyInstances == optional.of(spec.instances) => status.?readyInstances >= optional.of(spec.instances)"
    reason: no more instances are ready than exist, and the next clause pins how many exist
  - mutant: "current: status.?instances.orValue(spec.instances) == spec.instances => status.?instances.orValue(spec.instances) <= spec.instances"
    reason: no fewer instances exist than are ready, and the clause before pins how many are ready
