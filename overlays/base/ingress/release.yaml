apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: ingress
  namespace: ingress
  labels:
    needs.fluxgate/victoria-metrics-operator: enabled
    sharding.fluxcd.io/key: tenants
spec:
  chart:
    spec:
      chart: ./overlays/charts/ingress
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  dependsOn:
    - name: ingress-nginx
