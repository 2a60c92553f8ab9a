# helm-controller undoes changes made by hand to a release's objects, at each interval. A release
# lists what others may change under driftDetection.ignore, or opts out with the label
#   drift.fluxgate/detection: disabled
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      group: helm.toolkit.fluxcd.io
      kind: HelmRelease
      labelSelector: drift.fluxgate/detection!=disabled
    patch: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: any
      spec:
        driftDetection:
          mode: enabled
