apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: issuers
  namespace: cert-manager
  labels:
    gate.fluxgate/cert-manager-certificate: enabled
    gate.fluxgate/cert-manager-clusterissuer: enabled
    needs.fluxgate/cert-manager: enabled
spec:
  chart:
    spec:
      chart: ./overlays/charts/issuers
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
