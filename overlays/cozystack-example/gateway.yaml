apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: gateway
  namespace: tenant-root
  labels:
    exempt.fluxgate/cozystack-tenantgateway: enabled
spec:
  chart:
    spec:
      chart: ./overlays/charts/gateway
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  values:
    apex: apps.example.com
