apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: etcd
  namespace: etcd
  labels:
    gate.fluxgate/etcd-cluster: enabled
    needs.fluxgate/etcd-operator: enabled
    needs.fluxgate/victoria-metrics-operator: enabled
    platform/backups: etcd
    platform/volumes: global-storage-class
spec:
  chart:
    spec:
      chart: ./overlays/charts/etcd
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  # Members join one at a time, each on a new volume.
  install:
    timeout: 30m
  upgrade:
    timeout: 30m
  values:
    version: ${ETCD_VERSION}
