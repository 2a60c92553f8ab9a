apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: victoria-metrics-operator
  namespace: victoria-metrics-system
  labels:
    gate.fluxgate/cert-manager-certificate: enabled
    gate.fluxgate/cert-manager-issuer: enabled
    needs.fluxgate/cert-manager: enabled
spec:
  chartRef:
    kind: OCIRepository
    name: victoria-metrics-operator
  values:
    admissionWebhooks:
      certManager:
        enabled: true
    operator:
      disable_prometheus_converter: true
    podSecurityContext:
      seccompProfile:
        type: RuntimeDefault
