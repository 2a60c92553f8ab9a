apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata:
  name: piraeus
  namespace: piraeus-datastore
spec:
  interval: 1h
  url: oci://ghcr.io/piraeusdatastore/piraeus-operator/piraeus
  ref:
    tag: ${PIRAEUS_VERSION}
  layerSelector:
    mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip
    operation: copy
