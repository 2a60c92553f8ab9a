# Puts the volumes of our own charts on LINSTOR. Without it they use the cluster's
# default StorageClass. It adds a needs label, so list it before components/needs.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: HelmRelease
      labelSelector: platform/volumes=global-storage-class
    patch: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: any
        labels:
          needs.fluxgate/linstor: enabled
      spec:
        values:
          global:
            storageClass: ${STORAGE_CLASS}
