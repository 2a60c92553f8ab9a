apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: etcd
  namespace: etcd
spec:
  values:
    replicas: 3
    size: 10Gi
    backup:
      kubectlVersion: ${KUBECTL_VERSION}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: ingress
  namespace: ingress
spec:
  values:
    replicas: 2
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: monitoring
  namespace: monitoring
spec:
  values:
    telemetry:
      replicas: 2
      retention: 90d
      size: 50Gi
      resources:
        requests:
          cpu: 250m
          memory: 512Mi
        limits:
          memory: 2Gi
    postgres:
      instances: 2
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: postgres
  namespace: postgres
spec:
  values:
    instances: 2
    size: 20Gi
    workingHours:
      instances: 3
