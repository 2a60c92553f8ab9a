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
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a store cannot be paused
