apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: harbor-data
  namespace: harbor
spec:
  values:
    postgres:
      instances: 2
      size: 10Gi
