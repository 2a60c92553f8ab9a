apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: harbor-data
  namespace: harbor
  labels:
    gate.fluxgate/cnpg-cluster: enabled
    gate.fluxgate/cosi-bucketaccess: enabled
    gate.fluxgate/cosi-bucketclaim: enabled
    needs.fluxgate/cloudnative-pg: enabled
    needs.fluxgate/seaweedfs: enabled
    platform/volumes: global-storage-class
    sharding.fluxcd.io/key: tenants
spec:
  chart:
    spec:
      chart: ./overlays/charts/harbor-data
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
