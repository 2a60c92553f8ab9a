apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: vm-disk
  namespace: vm-disk
  labels:
    exempt.fluxgate/cdi-datavolume: enabled
    needs.fluxgate/cdi: enabled
    platform/volumes: global-storage-class
    sharding.fluxcd.io/key: tenants
spec:
  chart:
    spec:
      chart: ./overlays/charts/vm-disk
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
