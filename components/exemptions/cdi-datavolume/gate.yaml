# Opens a slot at the end of healthCheckExprs, creating the list if need be.
apiVersion: builtin
kind: ReplacementTransformer
metadata: {name: open-slot}
replacements:
  - sourceValue: OPEN-SLOT
    targets:
      - select: {group: helm.toolkit.fluxcd.io, labelSelector: exempt.fluxgate/cdi-datavolume=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
      - select: {group: kustomize.toolkit.fluxcd.io, labelSelector: exempt.fluxgate/cdi-datavolume=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
---
apiVersion: builtin
kind: PatchTransformer
metadata: {name: fill-slot}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: exempt.fluxgate/cdi-datavolume=enabled}
patch: |
  - op: replace
    path: /spec/healthCheckExprs/-1
    value:
      apiVersion: cdi.kubevirt.io/v1beta1
      kind: DataVolume
      current: "true"
---
# A gate lets a release fail, so failing must neither uninstall nor roll back.
apiVersion: builtin
kind: PatchTransformer
metadata: {name: retry-on-failure}
target: {group: helm.toolkit.fluxcd.io, labelSelector: exempt.fluxgate/cdi-datavolume=enabled}
patch: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: any}
  spec:
    waitStrategy:
      name: poller
    install:
      strategy: {name: RetryOnFailure, retryInterval: 30s}
      remediation: null
    upgrade:
      strategy: {name: RetryOnFailure, retryInterval: 30s}
      remediation: null
      cleanupOnFail: false
