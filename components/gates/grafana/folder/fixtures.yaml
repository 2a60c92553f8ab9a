version: 1
object:
  spec: {instanceSelector: {matchLabels: {app: grafana}}, title: Shop}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [NoMatchingInstance=True/ErrFetchingInstances]}
      - {state: retrying, verdict: InProgress, conditions: [-NoMatchingInstance, FolderSynchronized=False/ApplyFailed]}
      - {state: healthy, verdict: Current, conditions: [FolderSynchronized=True/ApplySuccessful]}

  - name: bad-edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {uid: shop, parentFolderUID: shop}}
      - {state: failed, verdict: Failed, conditions: [-FolderSynchronized, InvalidSpec=True/CyclicParent]}
      - {state: recovering, verdict: InProgress, spec: {parentFolderUID: null}}
      - {state: healthy, verdict: Current, conditions: [-InvalidSpec, FolderSynchronized=True/ApplySuccessful]}

  - name: faults
    from: create
    steps:
      - {state: degraded, verdict: InProgress, conditions: [FolderSynchronized=False/ApplyFailed]}
      - {state: paused, verdict: InProgress, spec: {suspend: true}, conditions: [-FolderSynchronized, Suspended=True/ApplySuspended]}

  - name: no-grafana
    steps:
      - {state: healthy, verdict: Current, note: there is nothing to wait for, conditions: [NoMatchingInstance=True/EmptyAPIReply]}
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
