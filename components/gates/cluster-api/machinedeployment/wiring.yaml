# A patch cannot append to a list that is not there. An item creates healthCheckExprs, and is then removed.
apiVersion: builtin
kind: ReplacementTransformer
metadata: {name: open-slot}
replacements:
  - sourceValue: OPEN-SLOT
    targets:
      - select: {group: helm.toolkit.fluxcd.io, labelSelector: gate.fluxgate/cluster-api-machinedeployment=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
      - select: {group: kustomize.toolkit.fluxcd.io, labelSelector: gate.fluxgate/cluster-api-machinedeployment=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
---
# A gate lets a release fail, so failing must neither uninstall nor roll back.
apiVersion: builtin
kind: PatchTransformer
metadata: {name: retry-on-failure}
target: {group: helm.toolkit.fluxcd.io, labelSelector: gate.fluxgate/cluster-api-machinedeployment=enabled}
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
---
apiVersion: builtin
kind: PatchTransformer
metadata: {name: close-slot}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/cluster-api-machinedeployment=enabled}
patch: |
  - {op: remove, path: /spec/healthCheckExprs/-1}
