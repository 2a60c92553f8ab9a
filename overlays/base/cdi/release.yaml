apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: cdi
  namespace: cdi
  labels:
    gate.fluxgate/cdi-cdi: enabled
    needs.fluxgate/cdi-operator: enabled
spec:
  chart:
    spec:
      chart: ./overlays/charts/cdi
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
