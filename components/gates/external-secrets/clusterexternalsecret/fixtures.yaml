version: 1
object:
  spec: {namespaces: [shop]}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        note: the operator's webhook does not answer yet
        status: {externalSecretName: example, failedNamespaces: [{namespace: shop}]}
        conditions: [Ready=False]
      - {state: healthy, verdict: Current, status: {failedNamespaces: null, provisionedNamespaces: [shop]}, conditions: [Ready=True]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: there is no generation, spec: {namespaces: [shop, wiki]}}
      - state: degraded
        verdict: InProgress
        note: an ExternalSecret of that name is there already
        status: {failedNamespaces: [{namespace: wiki}]}
        conditions: [Ready=False]

  - name: recorded
    recorded: {operator: External Secrets Operator v2.9.0}
    steps:
      - {state: no-status, verdict: Unknown, note: the store does not exist, spec: {namespaces: null}}
      - state: first-status
        verdict: Current
        limit: the status does not show whether the ExternalSecrets have synced
        status: {externalSecretName: example, provisionedNamespaces: [value-1]}
        conditions: [Ready=True]
      - state: edit-unseen
        verdict: Current
        note: an edit takes the name of another ExternalSecret
        limit: the operator records no generation
        metadata: {generation: 2}
      - state: retrying
        verdict: InProgress
        status: {externalSecretName: value-2, failedNamespaces: [{namespace: value-1, reason: value-3}], provisionedNamespaces: null}
        conditions: [Ready=False]
      - {state: edit-unseen, verdict: InProgress, note: the edit is undone, metadata: {generation: 3}}
      - state: healthy
        verdict: Current
        status: {externalSecretName: example, failedNamespaces: null, provisionedNamespaces: [value-1]}
        conditions: [Ready=True]

absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a ClusterExternalSecret cannot be paused
