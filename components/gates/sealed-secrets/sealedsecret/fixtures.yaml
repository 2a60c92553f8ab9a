version: 1
object:
  spec: {encryptedData: {token: AgB4c2VhbGVk}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: healthy, verdict: Current, status: {observedGeneration: 1}, conditions: [Synced=True]}

  - name: wrong-key
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {encryptedData: {token: AgBvdGhlcg==}}}
      - {state: failed, verdict: Failed, status: {observedGeneration: 2}, conditions: [Synced=False]}
      - {state: recovering, verdict: InProgress, spec: {encryptedData: {token: AgByZXNlYWxlZA==}}}
      - {state: healthy, verdict: Current, status: {observedGeneration: 3}, conditions: [Synced=True]}
absent:
  first-status: the first write is already the result
  starting: the first write is already the result
  rolling: unsealing is one step
  degraded: it is either unsealed or failed
  paused: a SealedSecret cannot be paused

equivalent:
  - mutant: "current: c.type == 'Synced' && c.status == 'True' => c.type == 'Synced' || c.status == 'True'"
    reason: Synced is true or false, and failed takes false first
  - mutant: "current: drop c.status == 'True'"
    reason: Synced is true or false, and failed takes false first
