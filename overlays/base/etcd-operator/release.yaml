apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: etcd-operator
  namespace: etcd-system
spec:
  chartRef:
    kind: OCIRepository
    name: etcd-operator
