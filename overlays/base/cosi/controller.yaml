# COSI has no chart. A HelmRelease cannot depend on a Kustomization, so COSI's
# users sit in each cluster's object-storage Kustomization, which depends on this.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: cosi
  namespace: flux-system
spec:
  interval: 1h
  retryInterval: 30s
  timeout: 10m
  sourceRef:
    kind: GitRepository
    name: cosi
  path: ./
  # The namespace that it has anyway. Stating it shows that this source holds none of our releases.
  targetNamespace: container-object-storage-system
  prune: true
  # Deleting the CRDs would delete every BucketClaim, and the buckets with them.
  deletionPolicy: Orphan
  wait: true
  # The manifests name a build in a staging registry.
  images:
    - name: gcr.io/k8s-staging-sig-storage/objectstorage-controller
      newName: registry.k8s.io/sig-storage/objectstorage-controller
      newTag: ${COSI_VERSION}
  patches:
    - target:
        kind: Namespace
      patch: |
        apiVersion: v1
        kind: Namespace
        metadata:
          name: any
          labels:
            pod-security.kubernetes.io/enforce: baseline
