apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: keda
  namespace: keda
spec:
  chart:
    spec:
      chart: keda
      version: ${KEDA_VERSION}
      sourceRef:
        kind: HelmRepository
        name: kedacore
