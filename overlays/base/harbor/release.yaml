apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: harbor
  namespace: harbor
  labels:
    gate.fluxgate/gateway-api-httproute: enabled
    needs.fluxgate/linstor: enabled
spec:
  chart:
    spec:
      chart: harbor
      version: ${HARBOR_VERSION}
      sourceRef:
        kind: HelmRepository
        name: harbor
  dependsOn:
    - name: harbor-credentials
    - name: ingress
      namespace: ingress
  postRenderers:
    # Envoy would end the upload of a large layer after 15 seconds.
    - kustomize:
        patches:
          - target:
              kind: HTTPRoute
            patch: |
              - op: add
                path: /spec/rules/0/timeouts
                value:
                  request: 0s
  values:
    externalURL: https://registry.${DOMAIN}
    expose:
      type: route
      # The Gateway ends TLS.
      tls:
        certSource: none
      route:
        parentRefs:
          - name: ingress
            namespace: ingress
            sectionName: https
        hosts:
          - registry.${DOMAIN}
    # The job log's volume is ReadWriteOnce, so two pods cannot overlap.
    updateStrategy:
      type: Recreate
    existingSecretAdminPassword: harbor-admin
    existingSecretSecretKey: harbor-keys
    registry:
      credentials:
        existingSecret: harbor-registry-auth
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
            storageClass: ${STORAGE_CLASS}
        redis:
          storageClass: ${STORAGE_CLASS}
        trivy:
          storageClass: ${STORAGE_CLASS}
      imageChartStorage:
        type: s3
        # Clients outside the cluster cannot reach the S3 endpoint.
        disableredirect: true
        s3:
          # Its variables also override the chart's bucket and region.
          existingSecret: harbor-s3
