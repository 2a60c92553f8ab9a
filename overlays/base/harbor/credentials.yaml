apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: harbor-credentials
  namespace: harbor
  labels:
    sharding.fluxcd.io/key: tenants
spec:
  chart:
    spec:
      chart: ./overlays/charts/harbor-credentials
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  # A release of its own, because harbor-data cannot require a Secret that it causes.
  dependsOn:
    - name: harbor-data
  # The key holds JSON, which merges at the root of the values as it is.
  # A targetPath would split it at its commas.
  valuesFrom:
    - kind: Secret
      name: harbor-bucket
      valuesKey: BucketInfo
