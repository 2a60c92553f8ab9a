version: 1
object:
  spec: {endpointSelector: {}, ingress: [{fromEntities: [cluster]}]}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: healthy, verdict: Current, conditions: [Valid=True]}

  - name: bad-edit
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: there is no generation, spec: {ingress: [{authentication: {mode: required}}]}}
      - {state: retrying, verdict: InProgress, note: mutual authentication is switched off, conditions: [Valid=False]}
      - {state: healthy, verdict: Current, note: the operator restarts with it switched on, conditions: [Valid=True]}

  - name: invalid
    steps:
      - {state: first-status, verdict: InProgress, conditions: [Valid=False]}
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  degraded: only the spec is judged
  paused: a policy cannot be paused
