version: 1
object:
  spec: {mode: deployment, replicas: 2}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {observedGeneration: 1, version: 0.158.0, scale: {statusReplicas: 0/0}}, conditions: [Ready=True/Reconciled]}
      - {state: starting, verdict: InProgress, status: {scale: {replicas: 2, statusReplicas: 1/2}}}
      - {state: healthy, verdict: Current, status: {scale: {statusReplicas: 2/2}}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {image: collector:2}}
      - {state: retrying, verdict: InProgress, note: the old pods still run, status: {observedGeneration: 2}, conditions: [Ready=False/ReconcileError]}
      - {state: rolling, verdict: InProgress, status: {scale: {replicas: 3, statusReplicas: 2/3}}, conditions: [Ready=True/Reconciled]}
      - {state: healthy, verdict: Current, status: {scale: {replicas: 2, statusReplicas: 2/2}}}
      - {state: degraded, verdict: InProgress, status: {scale: {statusReplicas: 1/2}}}

  - name: scale-to-zero
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {replicas: 0}, status: {observedGeneration: 2, scale: {replicas: null, statusReplicas: 0/0}}}

  - name: operator-without-conditions
    steps:
      - {state: healthy, verdict: Current, status: {scale: {replicas: 2, statusReplicas: 2/2}}}

  - name: sidecar
    steps:
      - {state: retrying, verdict: InProgress, spec: {mode: sidecar}, status: {observedGeneration: 1}, conditions: [Ready=False/ReconcileError]}
      - {state: healthy, verdict: Current, status: {version: 0.158.0}, conditions: [Ready=True/Reconciled]}
