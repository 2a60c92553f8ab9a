global:
  # Empty means the default StorageClass.
  storageClass: ""
  # Backups go to this S3 store, with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY
  # of the Secret backup-credentials. An empty bucket means none.
  backup:
    endpoint: ""
    bucket: ""
version: 3.6.11
replicas: 1
size: 1Gi
# Past this the operator gives up for good. Keep it just under the release's timeout.
progressDeadlineSeconds: 1680
backup:
  schedule: 0 2 * * *
  kubectlVersion: v1.34.1
  # The key of the snapshot from which a new cluster starts. Empty means an empty database.
  restoreFrom: ""
