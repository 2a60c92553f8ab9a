# A failed install or upgrade is tried again as an upgrade: never uninstalled,
# rolled back or left stalled. `fluxgate verify` says where that upgrade deletes,
# fails or skips something. A release opts out with the label
#   retry.fluxgate/on-failure: disabled
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      group: helm.toolkit.fluxcd.io
      kind: HelmRelease
      labelSelector: retry.fluxgate/on-failure!=disabled
    # Both actions, because Flux retries a failed install as an upgrade.
    # cleanupOnFail deletes what the failed attempt created, under any strategy.
    patch: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: any
      spec:
        install:
          strategy:
            name: RetryOnFailure
            retryInterval: 30s
          remediation: null
        upgrade:
          strategy:
            name: RetryOnFailure
            retryInterval: 30s
          remediation: null
          cleanupOnFail: false
