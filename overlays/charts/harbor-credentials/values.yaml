# spec is COSI's BucketInfo, which the release merges in through valuesFrom.
spec:
  bucketName: ""
  secretS3: {}
# The encryption key of a new installation: 16 characters.
secretKey: ""
