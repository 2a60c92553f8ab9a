apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: monitoring
  namespace: monitoring
  labels:
    gate.fluxgate/cnpg-cluster: enabled
    gate.fluxgate/grafana-grafana: enabled
    gate.fluxgate/victoria-metrics-vlcluster: enabled
    gate.fluxgate/victoria-metrics-vmagent: enabled
    gate.fluxgate/victoria-metrics-vmalert: enabled
    gate.fluxgate/victoria-metrics-vmalertmanager: enabled
    gate.fluxgate/victoria-metrics-vmcluster: enabled
    gate.fluxgate/victoria-metrics-vtsingle: enabled
    needs.fluxgate/cloudnative-pg: enabled
    needs.fluxgate/grafana-operator: enabled
    needs.fluxgate/victoria-metrics-operator: enabled
    platform/backups: postgres
    platform/volumes: global-storage-class
spec:
  chart:
    spec:
      chart: ./overlays/charts/monitoring
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  values:
    global:
      postgresImage: ghcr.io/cloudnative-pg/postgresql:${POSTGRES_VERSION}
    grafana:
      version: ${GRAFANA_VERSION}
    alerting:
      webhookURL: ${ALERT_WEBHOOK_URL}
    kubeStateMetrics:
      version: ${KUBE_STATE_METRICS_VERSION}
