apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: harbor-credentials
  namespace: harbor
spec:
  chart:
    spec:
      chart: ./overlays/charts/harbor-credentials
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  # A release of its own, because harbor-data cannot require a Secret that it causes.
  dependsOn:
    - name: harbor-data
  valuesFrom:
    # The key holds JSON, which merges at the root of the values as it is.
    # A targetPath would split it at its commas.
    - kind: Secret
      name: harbor-bucket
      valuesKey: BucketInfo
    - kind: Secret
      name: harbor-generated-key
      valuesKey: secretKey
      targetPath: secretKey
