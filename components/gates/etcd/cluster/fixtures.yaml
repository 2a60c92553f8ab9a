version: 1
object:
  spec: {replicas: 3, version: 3.6.11, storage: {size: 4Gi}}
timelines:
  - name: seed
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        status: {observed: {replicas: 3, version: 3.6.11, storage: {size: 4Gi}}}
        conditions: [Progressing=True/InitialSnapshot]
      - {state: starting, verdict: InProgress, conditions: [Progressing=True/WaitingForSeed]}
      - {state: starting, verdict: InProgress, conditions: [Available=False/ClusterUnreachable]}

  - name: create
    from: seed
    steps:
      - state: starting
        verdict: InProgress
        note: Available is true with one member of three
        status: {clusterID: 5c1f0e7a9b3d2468}
        conditions: [Available=True/ClusterDiscovered]
      - state: healthy
        verdict: Current
        status: {readyMembers: 3}
        conditions: &healthy [Available=True/QuorumHealthy, Degraded=False/QuorumHealthy, Progressing=False/Reconciled]

  - name: scale
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {replicas: 5}}
      - state: rolling
        verdict: InProgress
        status: {observed: {replicas: 5}}
        conditions: [Progressing=True/SpecChanged]
      - {state: healthy, verdict: Current, status: {readyMembers: 5}, conditions: *healthy}

  - name: tune
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {resources: {requests: {memory: 1Gi}}}}
      - {state: rolling, verdict: InProgress, conditions: [Progressing=True/SpecChanged]}
      - {state: healthy, verdict: Current, conditions: *healthy}

  # v0.5.4 happens to write these fields together. Nothing in its API promises
  # that, so each of them must hold the gate on its own.
  - name: members-disagree
    from: scale
    steps:
      - {state: rolling, verdict: InProgress, note: members still to be removed, spec: {replicas: 3}, status: {observed: {replicas: 3}}, conditions: *healthy}

  - name: fields-disagree
    from: create
    steps:
      - {state: rolling, verdict: InProgress, note: an old version in observed, spec: {version: 3.6.12}, conditions: *healthy}
      - {state: healthy, verdict: Current, status: {observed: {version: 3.6.12}}}
      - {state: rolling, verdict: InProgress, spec: {storage: {size: 8Gi}}, conditions: [Available=True/QuorumHealthy]}
      - {state: rolling, verdict: InProgress, spec: {storage: {size: 9Gi}}, conditions: [Progressing=False/Reconciled]}
      - {state: rolling, verdict: InProgress, conditions: [Available=True/QuorumHealthy, Progressing=True/SpecChanged]}
      - {state: recovering, verdict: InProgress, conditions: [Progressing=False/DeadlineExceeded]}
      - state: rolling
        verdict: InProgress
        note: an old count in observed
        spec: {replicas: 1}
        status: {readyMembers: 1}
        conditions: *healthy
      - {state: healthy, verdict: Current, status: {observed: {replicas: 1}}}
      - {state: rolling, verdict: InProgress, spec: {replicas: 3}, status: {readyMembers: 3}, conditions: *healthy}

  - name: lose-members
    from: create
    steps:
      - state: degraded
        verdict: InProgress
        note: Progressing stays Reconciled
        status: {readyMembers: 2}
        conditions: [Available=True/QuorumAvailable, Degraded=True/MembersUnhealthy]
      - state: degraded
        verdict: InProgress
        status: {readyMembers: null}
        conditions: [Available=False/QuorumLost, Degraded=True/QuorumLost]

  - name: bootstrap-fails
    from: seed
    steps:
      - {state: failed, verdict: Failed, conditions: [Available=False/BootstrapFailed, Progressing=False/BootstrapFailed]}

  - name: no-cert-manager
    steps:
      - {state: failed, verdict: Failed, conditions: [Available=False/CertManagerNotInstalled]}

  - name: deadline
    from: create
    steps:
      - state: failed
        verdict: Failed
        spec: {replicas: 7}
        status: {observed: {replicas: 7}}
        conditions: [Available=False/DeadlineExceeded, Progressing=False/DeadlineExceeded]
      - {state: recovering, verdict: InProgress, spec: {replicas: 3}}
      - state: recovering
        verdict: InProgress
        note: Available still holds the failure of the generation before
        status: {observed: {replicas: 3}}
        conditions: [Progressing=True/RetryAfterDeadline]
      - {state: healthy, verdict: Current, conditions: *healthy}

  - name: authentication
    from: create
    steps:
      - state: failed
        verdict: Failed
        conditions: [Available=False/AuthRequiredNotConfigured, Degraded=True/AuthRequiredNotConfigured]
      - state: failed
        verdict: Failed
        conditions: [Available=False/AuthCredentialsRejected, Degraded=True/AuthCredentialsRejected]
      - state: retrying
        verdict: InProgress
        note: the Secret is fixed and the members do not answer yet
        conditions: [Available=False/ClusterUnreachable]

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        spec: {replicas: 0}
        status: {readyMembers: null, observed: {replicas: 0}}
        conditions: [Available=False/Paused, Degraded=False/Paused, Progressing=False/Paused]

equivalent:
  - mutant: "current: drop !status.?observed.?version.hasValue()"
    reason: the target is recorded before any member is ready
  - mutant: "current: drop spec.replicas > 0"
    reason: readyMembers is left out while zero, so the next clause fails as well
  - mutant: "current: spec.replicas > 0 => spec.replicas >= 0"
    reason: readyMembers is left out while zero, so the next clause fails as well
