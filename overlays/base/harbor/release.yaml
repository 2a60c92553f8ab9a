apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: harbor
  namespace: harbor
  labels:
    needs.fluxgate/linstor: enabled
    sharding.fluxcd.io/key: tenants
spec:
  chart:
    spec:
      chart: harbor
      version: 1.19.1
      sourceRef:
        kind: HelmRepository
        name: harbor
  dependsOn:
    - name: harbor-credentials
    - name: ingress-nginx
      namespace: ingress
    - name: issuers
      namespace: cert-manager
  values:
    expose:
      tls:
        certSource: secret
        secret:
          secretName: harbor-tls
      ingress:
        className: nginx
        annotations:
          cert-manager.io/cluster-issuer: platform-ca
    # The job log's volume is ReadWriteOnce, so two pods cannot overlap.
    updateStrategy:
      type: Recreate
    existingSecretAdminPassword: harbor-keys
    existingSecretSecretKey: harbor-keys
    registry:
      credentials:
        existingSecret: harbor-registry-login
    database:
      type: external
      external:
        host: harbor-db-rw
        username: harbor
        coreDatabase: registry
        existingSecret: harbor-db-app
        sslmode: require
    persistence:
      persistentVolumeClaim:
        jobservice:
          jobLog:
            storageClass: replicated
        redis:
          storageClass: replicated
        trivy:
          storageClass: replicated
      imageChartStorage:
        type: s3
        # Clients outside the cluster cannot reach the S3 endpoint.
        disableredirect: true
        s3:
          # Its variables also override the chart's bucket and region.
          existingSecret: harbor-s3
