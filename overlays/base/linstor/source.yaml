apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata:
  name: linstor-cluster
  namespace: piraeus-datastore
spec:
  interval: 1h
  url: oci://ghcr.io/piraeusdatastore/helm-charts/linstor-cluster
  ref:
    tag: ${LINSTOR_CLUSTER_VERSION}
  layerSelector:
    mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip
    operation: copy
