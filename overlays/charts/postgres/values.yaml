global:
  # Empty means the default StorageClass.
  storageClass: ""
  postgresImage: ghcr.io/cloudnative-pg/postgresql:17.5
  # Backups go to this S3 store, with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY
  # of the Secret backup-credentials. An empty bucket means none.
  backup:
    endpoint: ""
    bucket: ""
# Empty means the release's name. The operator adds the Service NAME-rw and the Secret NAME-app.
name: ""
instances: 1
size: 2Gi
database: app
owner: app
resources:
  requests:
    cpu: 50m
    memory: 256Mi
workingHours:
  enabled: false
  instances: 2
  timezone: Etc/UTC
  start: 0 7 * * 1-5
  end: 0 19 * * 1-5
backup:
  # With seconds first.
  schedule: 0 0 2 * * *
  retention: 30d
  # Names this cluster's folder in the store. A restored cluster needs a new one.
  folder: first
  # The folder from which a new cluster starts. Empty means an empty database.
  restoreFrom: ""
