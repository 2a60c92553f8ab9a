global:
  # Empty means the default StorageClass.
  storageClass: ""
# Values for the Grafana and its database, as in the monitoring chart.
grafana: {}
postgres: {}
# The monitoring release that the tenant's Grafana reads.
telemetry:
  release: monitoring
  namespace: monitoring
