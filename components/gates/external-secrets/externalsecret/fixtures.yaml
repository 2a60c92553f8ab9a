version: 1
object:
  spec:
    refreshInterval: 1h0m0s
    secretStoreRef: {name: vault}
    dataFrom: [{extract: {key: shop}}]
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the store is not ready, conditions: [Ready=False/SecretSyncedError]}
      - state: healthy
        verdict: Current
        status: {syncedResourceVersion: 1-6f0c2b, binding: {name: example}}
        conditions: [Ready=True/SecretSynced]

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {dataFrom: [{extract: {key: billing}}]}}
      - {state: healthy, verdict: Current, status: {syncedResourceVersion: 2-6f0c2b}}
      - {state: degraded, verdict: InProgress, note: the provider is down, conditions: [Ready=False/SecretSyncedError]}

  - name: ready-without-a-target
    from: create
    steps:
      - {state: degraded, verdict: InProgress, note: the provider has no data, conditions: [Ready=True/SecretDeleted]}
      - {state: retrying, verdict: InProgress, note: there is no Secret to merge into, conditions: [Ready=True/SecretMissing]}

  - name: nothing-found
    steps:
      - state: retrying
        verdict: InProgress
        note: the provider has no data yet, so no Secret is made
        status: {syncedResourceVersion: 1-6f0c2b, binding: {}}
        conditions: [Ready=True/SecretSynced]
      - {state: healthy, verdict: Current, note: none is wanted, spec: {target: {creationPolicy: None}}, status: {syncedResourceVersion: 2-6f0c2b}}

  - name: other-target-kind
    steps:
      - state: retrying
        verdict: InProgress
        spec: {target: {manifest: {apiVersion: v1, kind: ConfigMap}}}
        status: {syncedResourceVersion: 1-6f0c2b, binding: {name: ""}}
        conditions: [Ready=True/ResourceMissing]
      - {state: healthy, verdict: Current, conditions: [Ready=True/ResourceSynced]}
      - {state: degraded, verdict: InProgress, conditions: [Ready=True/ResourceDeleted]}

  - name: sync-once
    from: create
    steps:
      - {state: healthy, verdict: Current, note: the edit is never synced, spec: {refreshPolicy: CreatedOnce}}
      - {state: healthy, verdict: Current, note: nor is this one, spec: {refreshPolicy: Periodic, refreshInterval: "0"}}
      - {state: edit-unseen, verdict: InProgress, note: this policy ignores the interval, spec: {refreshPolicy: OnChange}}
      - {state: edit-unseen, verdict: InProgress, spec: {refreshPolicy: null, refreshInterval: null}}

  - name: before-v0.3
    steps:
      - {state: healthy, verdict: Current, conditions: [Ready=True/SecretSynced]}
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: an ExternalSecret cannot be paused
