apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: grafana-operator
  namespace: grafana-system
spec:
  chartRef:
    kind: OCIRepository
    name: grafana-operator
  # The chart keeps its CRDs in crds/, which Helm would otherwise never upgrade.
  upgrade:
    crds: CreateReplace
  values:
    podSecurityContext:
      seccompProfile:
        type: RuntimeDefault
