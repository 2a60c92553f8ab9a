# Backs up the databases of our own charts to the site's S3 store. It adds a needs label, so list
# it before components/needs.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: HelmRelease
      labelSelector: platform/backups
    patch: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: any
      spec:
        values:
          global:
            backup:
              endpoint: ${BACKUP_ENDPOINT}
              bucket: ${BACKUP_BUCKET}
  - target:
      kind: HelmRelease
      labelSelector: platform/backups=postgres
    patch: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: any
        labels:
          needs.fluxgate/plugin-barman-cloud: enabled
