version: 1
object:
  spec: {generateBucketName: shop, storageClassName: buckets}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until its StorageClass exists}
      - {state: first-status, verdict: InProgress, status: {phase: Pending}}
      - {state: starting, verdict: InProgress, note: the object store does not answer yet}
      - {state: healthy, verdict: Current, status: {phase: Bound}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: there is no generation, spec: {additionalConfig: {maxSize: 2G}}}
absent:
  rolling: a bound claim stays bound
  degraded: a bound claim stays bound
  paused: a claim cannot be paused
