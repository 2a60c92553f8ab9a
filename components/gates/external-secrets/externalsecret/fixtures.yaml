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

  - name: recorded
    recorded: {operator: External Secrets Operator v2.9.0}
    steps:
      - state: no-status
        verdict: Unknown
        note: the store is late
        spec: {dataFrom: null, secretStoreRef: null, target: {creationPolicy: Owner}}
      - {state: first-status, verdict: InProgress, status: {binding: {name: ""}}, conditions: [Ready=False/SecretSyncedError]}
      - state: healthy
        verdict: Current
        note: what was late arrives
        status: {binding: {name: example}, refreshTime: "2000-01-01T00:00:00Z", syncedResourceVersion: 1-value-1}
        conditions: [Ready=True/SecretSynced]
      - {state: edit-unseen, verdict: InProgress, note: another key is asked for, metadata: {generation: 2}}
      - {state: healthy, verdict: Current, status: {syncedResourceVersion: 2-value-2}}
      - {state: edit-unseen, verdict: InProgress, note: an edit names a key that is not there, metadata: {generation: 3}}
      - {state: retrying, verdict: InProgress, conditions: [Ready=False/SecretSyncedError]}
      - {state: edit-unseen, verdict: InProgress, note: the edit is undone, metadata: {generation: 4}}
      - {state: healthy, verdict: Current, status: {syncedResourceVersion: 4-value-3}, conditions: [Ready=True/SecretSynced]}

  - name: recorded-generator
    recorded: {operator: External Secrets Operator v2.9.0}
    steps:
      - state: no-status
        verdict: Unknown
        note: the generator is late
        spec: {dataFrom: null, refreshPolicy: CreatedOnce, secretStoreRef: null, target: {creationPolicy: Owner}}
      - {state: first-status, verdict: InProgress, status: {binding: {name: ""}}, conditions: [Ready=False/SecretSyncedError]}
      - state: healthy
        verdict: Current
        note: what was late arrives
        status: {binding: {name: example}, refreshTime: "2000-01-01T00:00:00Z", syncedResourceVersion: 1-value-1}
        conditions: [Ready=True/SecretSynced]
      - {state: healthy, verdict: Current, note: 'an edit, which this policy never syncs', spec: {refreshInterval: 2h}}
      - {state: healthy, verdict: Current, note: the Secret is deleted, status: {syncedResourceVersion: 2-value-2}}

  - name: recorded-nothing-found
    recorded: {operator: External Secrets Operator v2.9.0}
    steps:
      - state: no-status
        verdict: Unknown
        note: the search finds nothing, and no Secret is made
        spec: {dataFrom: null, refreshInterval: 3s, secretStoreRef: null, target: {creationPolicy: Owner}}
      - state: first-status
        verdict: InProgress
        status: {binding: {name: ""}, refreshTime: "2000-01-01T00:00:00Z", syncedResourceVersion: 1-value-1}
        conditions: [Ready=True/SecretSynced]
      - {state: healthy, verdict: Current, note: the data arrives, status: {binding: {name: example}}}

absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: an ExternalSecret cannot be paused
