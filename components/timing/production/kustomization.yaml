# Sets these three fields on every HelmRelease. A release that needs longer sets
# install.timeout and upgrade.timeout, which take precedence over spec.timeout.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      group: helm.toolkit.fluxcd.io
      kind: HelmRelease
    patch: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: any
      spec:
        interval: 5m
        timeout: 10m
        maxHistory: 5
