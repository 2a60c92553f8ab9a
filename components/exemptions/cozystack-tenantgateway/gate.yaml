apiVersion: builtin
kind: PatchTransformer
metadata: {name: cozystack-tenantgateway}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: exempt.fluxgate/cozystack-tenantgateway=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: gateway.cozystack.io/v1alpha1
      kind: TenantGateway
      current: "true"
