apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: vm-disk
  namespace: vm-disk
  labels:
    exempt.fluxgate/cdi-datavolume: enabled
    needs.fluxgate/cdi: enabled
    platform/volumes: global-storage-class
spec:
  chart:
    spec:
      chart: ./overlays/charts/vm-disk
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
