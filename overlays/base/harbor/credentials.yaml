apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: harbor-credentials
  namespace: harbor
  labels:
    gate.fluxgate/external-secrets-externalsecret: enabled
    needs.fluxgate/external-secrets: enabled
  annotations:
    ignore.fluxgate/output-depends-on-lookup: It looks only for a Secret that an earlier version of the chart made.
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
  # The key holds JSON, which merges at the root of the values as it is.
  # A targetPath would split it at its commas.
  valuesFrom:
    - kind: Secret
      name: harbor-bucket
      valuesKey: BucketInfo
