version: 1
object:
  spec: {source: {persistentVolumeClaimName: data}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {readyToUse: false, error: {message: the claim is not bound yet}}}
      - {state: starting, verdict: InProgress, status: {boundVolumeSnapshotContentName: snapcontent-1, error: null}}
      - {state: healthy, verdict: Current, status: {readyToUse: true, restoreSize: 1Gi}}

  - name: content-deleted
    from: create
    steps:
      - {state: degraded, verdict: InProgress, status: {readyToUse: false, error: {message: its content is missing}}}
absent:
  edit-unseen: the source cannot be changed
  rolling: the source cannot be changed
  paused: a snapshot cannot be paused
