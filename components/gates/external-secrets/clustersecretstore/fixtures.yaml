version: 1
object:
  spec:
    provider:
      vault: {server: "https://vault.example.com", auth: {tokenSecretRef: {name: vault, key: token, namespace: vault}}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the token does not exist yet, conditions: [Ready=False/InvalidProviderConfig]}
      - {state: healthy, verdict: Current, status: {capabilities: ReadWrite}, conditions: [Ready=True/Valid]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: the status has no generation, spec: {provider: {vault: {path: kv}}}}
      - {state: degraded, verdict: InProgress, conditions: [Ready=False/InvalidProviderConfig]}
      - {state: healthy, verdict: Current, note: the provider cannot be checked, conditions: [Ready=True/ValidationUnknown]}

  - name: recorded
    recorded: {operator: External Secrets Operator v2.9.0}
    steps:
      - {state: no-status, verdict: Unknown, note: the credentials' Secret is late, spec: {provider: null}}
      - {state: first-status, verdict: InProgress, conditions: [Ready=False/InvalidProviderConfig]}
      - {state: healthy, verdict: Current, note: what was late arrives, status: {capabilities: ReadWrite}, conditions: [Ready=True/Valid]}
      - state: edit-unseen
        verdict: Current
        note: an edit names wrong credentials
        limit: the operator records no generation
        metadata: {generation: 2}
      - {state: retrying, verdict: Current, limit: the provider cannot tell that they are wrong, conditions: [Ready=True/ValidationUnknown]}
      - state: edit-unseen
        verdict: Current
        note: the edit is undone
        limit: the operator records no generation
        metadata: {generation: 3}
      - {state: healthy, verdict: Current, conditions: [Ready=True/Valid]}

absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a store cannot be paused
