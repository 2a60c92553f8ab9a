apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: bucket
  namespace: bucket
  labels:
    gate.fluxgate/cosi-bucketaccess: enabled
    gate.fluxgate/cosi-bucketclaim: enabled
    needs.fluxgate/seaweedfs: enabled
spec:
  chart:
    spec:
      chart: ./overlays/charts/bucket
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
