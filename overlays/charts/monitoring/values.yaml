global:
  # Empty means the default StorageClass.
  storageClass: ""
telemetry:
  # With false, the release is only a Grafana that reads another release's telemetry.
  enabled: true
  # The release that Grafana reads. Empty means this one.
  release: ""
  namespace: ""
  replicas: 1
  retention: 30d
  size: 5Gi
  resources:
    requests:
      cpu: 20m
      memory: 64Mi
    limits:
      memory: 512Mi
grafana:
  version: 13.0.1
postgres:
  name: grafana-db
  database: grafana
  owner: grafana
  size: 1Gi
alerting:
  # Alertmanager posts every alert here. Empty leaves it to VMAlertmanagerConfig objects.
  webhookURL: ""
  # Longer than any healthy release waits.
  unreadyFor: 45m
kubeStateMetrics:
  version: v2.17.0
