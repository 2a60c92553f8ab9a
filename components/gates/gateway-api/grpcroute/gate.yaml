# Opens a slot at the end of healthCheckExprs, creating the list if need be.
apiVersion: builtin
kind: ReplacementTransformer
metadata: {name: open-slot}
replacements:
  - sourceValue: OPEN-SLOT
    targets:
      - select: {group: helm.toolkit.fluxcd.io, labelSelector: gate.fluxgate/gateway-api-grpcroute=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
      - select: {group: kustomize.toolkit.fluxcd.io, labelSelector: gate.fluxgate/gateway-api-grpcroute=enabled}
        fieldPaths: ["spec.healthCheckExprs.[kind=OPEN-SLOT].kind"]
        options: {create: true}
---
apiVersion: builtin
kind: PatchTransformer
metadata: {name: fill-slot}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/gateway-api-grpcroute=enabled}
patch: |
  - op: replace
    path: /spec/healthCheckExprs/-1
    value:
      apiVersion: gateway.networking.k8s.io/v1
      kind: GRPCRoute
      current: |-
        size(spec.?parentRefs.orValue([])) != 0 &&
        spec.parentRefs.all(ref,
          status.?parents.orValue([]).exists(parent,
            parent.parentRef.name == ref.name &&
            (!has(ref.namespace) || parent.parentRef.?namespace.orValue(metadata.namespace) == ref.namespace) &&
            parent.?conditions.orValue([]).exists(c,
              c.type == 'Accepted' &&
              (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)))) &&
        !status.parents.exists(parent,
          parent.?conditions.orValue([]).exists(c,
            c.type in ['Accepted', 'ResolvedRefs'] && c.status != 'True' &&
            (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)))
      failed: |-
        status.?parents.orValue([]).exists(parent,
          parent.?conditions.orValue([]).exists(c,
            c.?reason.orValue('') in ['UnsupportedValue', 'IncompatibleFilters', 'InvalidKind', 'UnsupportedProtocol'] &&
            (!has(c.observedGeneration) || c.observedGeneration == metadata.generation)))
---
# A gate lets a release fail, so failing must neither uninstall nor roll back.
apiVersion: builtin
kind: PatchTransformer
metadata: {name: retry-on-failure}
target: {group: helm.toolkit.fluxcd.io, labelSelector: gate.fluxgate/gateway-api-grpcroute=enabled}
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
