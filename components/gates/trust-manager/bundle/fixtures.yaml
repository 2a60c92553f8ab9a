version: 1
object:
  spec: {sources: [{secret: {name: root-ca, key: ca.crt}}], target: {configMap: {key: ca.crt}}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the CA is not issued yet, conditions: [Synced=False/SourceNotFound]}
      - {state: healthy, verdict: Current, conditions: [Synced=True/Synced]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {target: {secret: {key: ca.crt}}}}
      - {state: retrying, verdict: InProgress, conditions: [Synced=False/SecretTargetsDisabled]}
      - {state: healthy, verdict: Current, conditions: [Synced=True/Synced]}
      - {state: degraded, verdict: InProgress, conditions: [Synced=False/SyncSecretTargetFailed]}
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a Bundle cannot be paused
