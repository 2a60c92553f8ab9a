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
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a PushSecret cannot be paused

equivalent:
  - mutant: "current: use all in status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')"
    reason: Ready is the only condition, and it is there whenever a version is
