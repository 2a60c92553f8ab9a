version: 1
object:
  spec: {weight: 10}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [Ready=Unknown/ReconcilingDependents]}
      - {state: retrying, verdict: InProgress, conditions: [NodeClassReady=False/NodeClassNotFound, Ready=False/UnhealthyDependents]}
      - {state: starting, verdict: InProgress, conditions: [NodeClassReady=True/NodeClassReady, Ready=Unknown/ReconcilingDependents]}
      - {state: healthy, verdict: Current, conditions: [ValidationSucceeded=True/ValidationSucceeded, Ready=True/Ready]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {weight: 20}}
      - {state: rolling, verdict: InProgress, conditions: [NodeClassReady=True/NodeClassReady, Ready=Unknown/ReconcilingDependents]}
      - {state: healthy, verdict: Current, conditions: [ValidationSucceeded=True/ValidationSucceeded, Ready=True/Ready]}
      - {state: degraded, verdict: InProgress, conditions: [NodeClassReady=False/NodeClassNotFound, Ready=False/UnhealthyDependents]}
absent:
  paused: a NodePool cannot be paused
