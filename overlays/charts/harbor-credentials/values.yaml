# spec is COSI's BucketInfo, which the release merges in through valuesFrom.
spec:
  bucketName: ""
  secretS3: {}
# Harbor's own keys are derived from this, so that upgrades keep them without lookup.
# Empty means the bucket's secret key.
seed: ""
