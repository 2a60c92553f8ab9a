apiVersion: builtin
kind: PatchTransformer
metadata: {name: elastic-elasticsearch}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: gate.fluxgate/elastic-elasticsearch=enabled}
patch: |
  - op: add
    path: /spec/healthCheckExprs/-
    value:
      apiVersion: elasticsearch.k8s.elastic.co/v1
      kind: Elasticsearch
      current: >-
        status.?phase.orValue('') == 'Ready' &&
        status.?health.orValue('') in ['green', 'yellow'] &&
        metadata.?annotations[?'eck.k8s.elastic.co/managed'].orValue('') != 'false' &&
        metadata.?annotations[?'eck.k8s.elastic.co/pause-orchestration'].orValue('') != 'true'
      failed: >-
        status.?phase.orValue('') == 'Invalid' &&
        !metadata.?annotations[?'eck.k8s.elastic.co/license'].hasValue()
