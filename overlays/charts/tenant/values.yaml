global:
  # Empty means the default StorageClass.
  storageClass: ""
quota:
  pods: "50"
  requests.storage: 100Gi
# The monitoring release that the tenant's Grafana reads.
telemetry:
  release: monitoring
  namespace: monitoring
