version: 1
object:
  spec: {secretStoreRefs: [{name: vault}], selector: {secret: {name: login}}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the Secret is late, conditions: [Ready=False/Errored]}
      - {state: healthy, verdict: Current, status: {syncedResourceVersion: 1-5f2c}, conditions: [Ready=True/Synced]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {deletionPolicy: Delete}}
      - {state: healthy, verdict: Current, status: {syncedResourceVersion: 2-5f2c}}
      - {state: degraded, verdict: InProgress, conditions: [Ready=False/SourceDeleted]}

  - name: recorded
    recorded: {operator: External Secrets Operator v2.9.0}
    steps:
      - {state: no-status, verdict: Unknown, note: its Secret is late, spec: {secretStoreRefs: null, selector: null}}
      - {state: first-status, verdict: InProgress, conditions: [Ready=False/Errored]}
      - state: healthy
        verdict: Current
        note: what was late arrives
        status: {syncedResourceVersion: 1-value-1}
        conditions: [Ready=True/Synced]
      - {state: edit-unseen, verdict: InProgress, note: another key is pushed, metadata: {generation: 2}}
      - {state: healthy, verdict: Current, status: {syncedResourceVersion: 2-value-2}}
      - {state: edit-unseen, verdict: InProgress, note: an edit names a key that is not there, metadata: {generation: 3}}
      - {state: retrying, verdict: InProgress, conditions: [Ready=False/Errored]}
      - {state: edit-unseen, verdict: InProgress, note: the edit is undone, metadata: {generation: 4}}
      - {state: healthy, verdict: Current, status: {syncedResourceVersion: 4-value-3}, conditions: [Ready=True/Synced]}

absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a PushSecret cannot be paused

equivalent:
  - mutant: "current: use all in status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')"
    reason: Ready is the only condition, and it is there whenever a version is
