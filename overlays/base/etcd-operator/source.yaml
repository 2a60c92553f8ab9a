apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata:
  name: etcd-operator
  namespace: etcd-system
spec:
  interval: 1h
  url: oci://ghcr.io/cozystack/charts/etcd-operator
  ref:
    tag: ${ETCD_OPERATOR_VERSION}
  layerSelector:
    mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip
    operation: copy
