apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: bucket
  namespace: bucket
  labels:
    gate.fluxgate/cosi-bucketaccess: enabled
    gate.fluxgate/cosi-bucketclaim: enabled
    needs.fluxgate/seaweedfs: enabled
    sharding.fluxcd.io/key: tenants
spec:
  chart:
    spec:
      chart: ./overlays/charts/bucket
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
