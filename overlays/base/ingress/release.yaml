apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: ingress
  namespace: ingress
  labels:
    gate.fluxgate/cert-manager-certificate: enabled
    gate.fluxgate/gateway-api-gateway: enabled
    gate.fluxgate/gateway-api-gatewayclass: enabled
    gate.fluxgate/gateway-api-httproute: enabled
    needs.fluxgate/victoria-metrics-operator: enabled
spec:
  chart:
    spec:
      chart: ./overlays/charts/ingress
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  dependsOn:
    - name: envoy-gateway
    - name: issuers
      namespace: cert-manager
  values:
    domain: ${DOMAIN}
