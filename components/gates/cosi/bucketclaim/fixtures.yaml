version: 1
object:
  spec: {bucketClassName: seaweedfs, protocols: [s3]}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: also for as long as the class is missing}
      - {state: first-status, verdict: InProgress, status: {bucketReady: false, bucketName: bucket-7d1e40c2}}
      - {state: healthy, verdict: Current, status: {bucketReady: true}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: a ready claim is never provisioned again, spec: {bucketClassName: archive}}
absent:
  starting: nothing is written between the first status and ready
  rolling: edits are ignored
  degraded: the bucket is not watched
  paused: a claim cannot be paused
