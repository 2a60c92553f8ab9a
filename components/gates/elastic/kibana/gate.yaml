apiVersion: builtin
kind: PatchTransformer
metadata: {name: elastic-kibana}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/elastic-kibana=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: kibana.k8s.elastic.co/v1
      kind: Kibana
      current: |-
        status.?health.orValue('') == 'green' &&
        status.?availableNodes == status.?count &&
        status.?version == spec.?version
