apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: postgres
  namespace: postgres
  labels:
    gate.fluxgate/cnpg-cluster: enabled
    exempt.fluxgate/keda-scaledobject: enabled
    needs.fluxgate/cloudnative-pg: enabled
    needs.fluxgate/keda: enabled
    platform/backups: postgres
    platform/volumes: global-storage-class
spec:
  chart:
    spec:
      chart: ./overlays/charts/postgres
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  # KEDA changes the count.
  driftDetection:
    ignore:
      - paths: [/spec/instances]
        target:
          kind: Cluster
  values:
    global:
      postgresImage: ghcr.io/cloudnative-pg/postgresql:${POSTGRES_VERSION}
    workingHours:
      enabled: true
