global:
  # Empty means the default StorageClass.
  storageClass: ""
# Empty means the release's name. The operator adds the Service NAME-rw and the Secret NAME-app.
name: ""
image: ghcr.io/cloudnative-pg/postgresql:17.5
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
