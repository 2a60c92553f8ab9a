apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: object-storage
  namespace: flux-system
spec:
  dependsOn:
    - name: cosi
  interval: 10m
  retryInterval: 30s
  timeout: 35m
  sourceRef:
    kind: GitRepository
    name: flux-system
  path: ./overlays/OVERLAY/object-storage
  prune: true
  wait: true
  postBuild:
    substituteFrom:
      - kind: ConfigMap
        name: site
      - kind: ConfigMap
        name: versions
