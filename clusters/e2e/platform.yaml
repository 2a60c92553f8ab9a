apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: platform
  namespace: flux-system
spec:
  interval: 1m
  retryInterval: 30s
  timeout: 35m
  sourceRef:
    kind: GitRepository
    name: flux-system
  path: ./overlays/e2e
  prune: true
  wait: true
