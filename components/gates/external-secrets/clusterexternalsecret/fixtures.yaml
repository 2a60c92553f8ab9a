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
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a ClusterExternalSecret cannot be paused
