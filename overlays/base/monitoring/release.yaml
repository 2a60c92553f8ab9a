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
    platform/volumes: global-storage-class
    sharding.fluxcd.io/key: tenants
spec:
  chart:
    spec:
      chart: ./overlays/charts/monitoring
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
