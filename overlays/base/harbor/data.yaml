apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: harbor-data
  namespace: harbor
  labels:
    gate.fluxgate/cnpg-cluster: enabled
    gate.fluxgate/cosi-bucketaccess: enabled
    gate.fluxgate/cosi-bucketclaim: enabled
    gate.fluxgate/external-secrets-externalsecret: enabled
    needs.fluxgate/cloudnative-pg: enabled
    needs.fluxgate/external-secrets: enabled
    needs.fluxgate/seaweedfs: enabled
    platform/backups: postgres
    platform/volumes: global-storage-class
spec:
  chart:
    spec:
      chart: ./overlays/charts/harbor-data
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  values:
    global:
      postgresImage: ghcr.io/cloudnative-pg/postgresql:${POSTGRES_VERSION}
