apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: harbor
  namespace: harbor
spec:
  values:
    externalURL: https://registry.staging.example.com
    expose:
      ingress:
        hosts:
          core: registry.staging.example.com
    trivy:
      enabled: false
