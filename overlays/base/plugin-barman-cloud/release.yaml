# CloudNativePG finds a plugin only in its own namespace.
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: plugin-barman-cloud
  namespace: cnpg-system
  labels:
    gate.fluxgate/cert-manager-certificate: enabled
    gate.fluxgate/cert-manager-issuer: enabled
    needs.fluxgate/cert-manager: enabled
spec:
  chart:
    spec:
      chart: plugin-barman-cloud
      version: ${BARMAN_CLOUD_VERSION}
      sourceRef:
        kind: HelmRepository
        name: cloudnative-pg
