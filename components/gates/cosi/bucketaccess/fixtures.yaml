version: 1
object:
  spec: {bucketAccessClassName: seaweedfs, bucketClaimName: example, credentialsSecretName: example-s3}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until the claim and its bucket are ready}
      - {state: healthy, verdict: Current, status: {accessGranted: true, accountID: ba-7d1e40c2}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: access is never granted again, spec: {credentialsSecretName: renamed}}
absent:
  first-status: the only write is the one that grants access
  starting: the only write is the one that grants access
  rolling: edits are ignored
  degraded: the credentials are not watched
  paused: an access cannot be paused
