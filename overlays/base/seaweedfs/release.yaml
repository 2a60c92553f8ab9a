apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: seaweedfs
  namespace: seaweedfs
  labels:
    needs.fluxgate/linstor: enabled
spec:
  chart:
    spec:
      chart: seaweedfs
      version: ${SEAWEEDFS_VERSION}
      sourceRef:
        kind: HelmRepository
        name: seaweedfs
  values:
    # The chart's defaults are host paths.
    master:
      data:
        type: persistentVolumeClaim
        size: 1Gi
        storageClass: ${STORAGE_CLASS}
      logs:
        type: emptyDir
    volume:
      dataDirs:
        - name: data
          type: persistentVolumeClaim
          size: 50Gi
          storageClass: ${STORAGE_CLASS}
          maxVolumes: 0
      # The hook decides by lookup, so nothing can check beforehand what it will do.
      resizeHook:
        enabled: false
    filer:
      data:
        type: persistentVolumeClaim
        size: 5Gi
        storageClass: ${STORAGE_CLASS}
      logs:
        type: emptyDir
      # enableAuth stays off: it gives S3 a static list of users, and S3 then ignores
      # those that COSI adds. S3 demands credentials from the first BucketAccess on.
      s3:
        enabled: true
    cosi:
      enabled: true
      endpoint: http://seaweedfs-s3.seaweedfs.svc:8333
      region: us-east-1
      sidecar:
        image: registry.k8s.io/sig-storage/objectstorage-sidecar:${COSI_VERSION}
