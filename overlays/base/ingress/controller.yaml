apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: envoy-gateway
  namespace: ingress
spec:
  chartRef:
    kind: OCIRepository
    name: gateway-helm
  # The chart keeps its CRDs, and those of Gateway API, in crds/.
  upgrade:
    crds: CreateReplace
