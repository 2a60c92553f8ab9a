apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: tenant
  namespace: tenant
  labels:
    needs.fluxgate/cloudnative-pg: enabled
    needs.fluxgate/grafana-operator: enabled
    platform/backups: postgres
    platform/volumes: global-storage-class
spec:
  serviceAccountName: tenant
  chart:
    spec:
      chart: ./overlays/charts/tenant
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  # An umbrella: it waits for the HelmRelease that its chart renders. That child
  # may take 10m for its objects and 10m more for its hook.
  install:
    timeout: 25m
  upgrade:
    timeout: 25m
  values:
    global:
      postgresImage: ghcr.io/cloudnative-pg/postgresql:${POSTGRES_VERSION}
    grafana:
      version: ${GRAFANA_VERSION}
