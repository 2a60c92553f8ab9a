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
    platform/volumes: global-storage-class
    sharding.fluxcd.io/key: tenants
spec:
  chart:
    spec:
      chart: ./overlays/charts/postgres
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  values:
    workingHours:
      enabled: true
