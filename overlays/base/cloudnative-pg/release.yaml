apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: cloudnative-pg
  namespace: cnpg-system
spec:
  chart:
    spec:
      chart: cloudnative-pg
      version: ${CLOUDNATIVE_PG_VERSION}
      sourceRef:
        kind: HelmRepository
        name: cloudnative-pg
