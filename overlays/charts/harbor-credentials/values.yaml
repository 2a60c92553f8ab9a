# spec is COSI's BucketInfo, which the release merges in through valuesFrom.
spec:
  bucketName: ""
  secretS3: {}
