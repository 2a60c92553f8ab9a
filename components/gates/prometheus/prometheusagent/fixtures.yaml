version: 1
object:
  spec: {replicas: 2, scrapeInterval: 30s}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        status: {paused: false, replicas: 0, updatedReplicas: 0, availableReplicas: 0, unavailableReplicas: 0}
        conditions: [Available=False/StatefulSetNotFound, Reconciled=Unknown/NotFound]
      - state: starting
        verdict: InProgress
        status: {replicas: 2, updatedReplicas: 2, unavailableReplicas: 2}
        conditions: [Available=False/NoPodReady, Reconciled=True]
      - state: healthy
        verdict: Current
        status: {availableReplicas: 2, unavailableReplicas: 0}
        conditions: &healthy [Available=True, Reconciled=True]

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {scrapeInterval: 10s}}
      - {state: rolling, verdict: InProgress, note: the old pods are still ready, status: {updatedReplicas: 0}, conditions: *healthy}
      - {state: healthy, verdict: Current, status: {updatedReplicas: 2}}

  - name: on-delete
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {updateStrategy: {type: OnDelete}, logLevel: debug}, status: {updatedReplicas: 0}, conditions: *healthy}

  - name: faults
    from: create
    steps:
      - {state: retrying, verdict: InProgress, conditions: [Reconciled=False/ReconciliationFailed]}
      - state: degraded
        verdict: InProgress
        status: {availableReplicas: 1, unavailableReplicas: 1}
        conditions: [Available=Degraded/SomePodsNotReady, Reconciled=True]

  - name: rest
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {paused: true}, status: {paused: true}, conditions: *healthy}
      - state: paused
        verdict: InProgress
        note: Available is true with no pod
        spec: {paused: false, replicas: 0}
        status: {paused: false, replicas: 0, updatedReplicas: 0, availableReplicas: 0}
        conditions: *healthy

equivalent:
  - mutant: "current: c.type == wanted => c.type != wanted"
    reason: no third condition is ever true, so the two only swap places
