apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: cosi
  namespace: flux-system
spec:
  interval: 24h
  url: https://github.com/kubernetes-sigs/container-object-storage-interface
  ref:
    # The main branch serves another API, v1alpha2.
    tag: ${COSI_VERSION}
