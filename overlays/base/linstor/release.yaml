apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: linstor
  namespace: piraeus-datastore
  labels:
    gate.fluxgate/cert-manager-certificate: enabled
    gate.fluxgate/cert-manager-issuer: enabled
    gate.fluxgate/piraeus-linstorcluster: enabled
    needs.fluxgate/cert-manager: enabled
    needs.fluxgate/piraeus-operator: enabled
spec:
  chartRef:
    kind: OCIRepository
    name: linstor-cluster
  values:
    fullnameOverride: linstor
    createApiTLS: cert-manager
    createInternalTLS: cert-manager
    linstorSatelliteConfigurations:
      # A pool of files needs no spare disk. Where nodes have one, use lvmThinPool or zfsThinPool.
      - name: pool
        storagePools:
          - name: data
            fileThinPool:
              directory: /var/lib/piraeus-datastore/data
    storageClasses:
      - name: ${STORAGE_CLASS}
        parameters:
          linstor.csi.linbit.com/storagePool: data
          linstor.csi.linbit.com/placementCount: "2"
