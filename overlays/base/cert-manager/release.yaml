apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: cert-manager
  namespace: cert-manager
spec:
  chartRef:
    kind: OCIRepository
    name: cert-manager
  values:
    crds:
      enabled: true
    # This hook holds the release until the webhook answers. A failed install is
    # retried as an upgrade, so it has to run after upgrades too.
    startupapicheck:
      jobAnnotations:
        helm.sh/hook: post-install,post-upgrade
      rbac:
        annotations:
          helm.sh/hook: post-install,post-upgrade
      serviceAccount:
        annotations:
          helm.sh/hook: post-install,post-upgrade
