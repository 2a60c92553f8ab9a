version: 1
object:
  spec: {forProvider: {region: eu-west-1}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the ProviderConfig is late, status: {atProvider: {}}, conditions: [Synced=False/ReconcileError]}
      - {state: starting, verdict: InProgress, conditions: [Ready=False/Creating, Synced=True/ReconcileSuccess]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/Available@none, LastAsyncOperation=True/Success@none]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {forProvider: {tags: {team: shop}}}}
      - {state: rolling, verdict: InProgress, conditions: [Synced=True/ReconcileSuccess, AsyncOperation=False/Ongoing@none]}
      - {state: healthy, verdict: Current, conditions: [AsyncOperation=True/Finished@none]}

  - name: refused-edit
    from: create
    steps:
      - state: retrying
        verdict: InProgress
        note: Ready stays true
        spec: {forProvider: {region: eu-west-2}}
        conditions: [Synced=False/ReconcileError]

  - name: outage
    from: create
    steps:
      - {state: degraded, verdict: InProgress, conditions: [Ready=False/Unavailable@none]}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {crossplane.io/paused: "true"}}
        conditions: [Synced=False/ReconcilePaused]

  - name: before-runtime-1.20
    from: create
    steps:
      - {state: healthy, verdict: Current, conditions: [Synced=True/ReconcileSuccess@none]}
      - {state: edit-unseen, verdict: Current, limit: the conditions have no generation, spec: {forProvider: {tags: {team: shop}}}}
