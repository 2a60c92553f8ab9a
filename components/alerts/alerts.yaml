apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata:
  name: failures
spec:
  type: alertmanager
  address: http://vmalertmanager-monitoring.monitoring.svc:9093/api/v2/alerts/
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Alert
metadata:
  name: failures
spec:
  providerRef:
    name: failures
  eventSeverity: error
  eventSources:
    - kind: HelmRelease
      name: "*"
    - kind: Kustomization
      name: "*"
    - kind: GitRepository
      name: "*"
    - kind: OCIRepository
      name: "*"
    - kind: HelmRepository
      name: "*"
    - kind: HelmChart
      name: "*"
