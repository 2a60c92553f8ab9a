apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: cdi-operator
  namespace: cdi
spec:
  chart:
    spec:
      chart: ./packages/system/kubevirt-cdi-operator
      # The chart's version is always 0.0.0.
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: cozystack
  releaseName: cdi-operator
  targetNamespace: cozy-kubevirt-cdi
