version: 1
object:
  spec: {role: nodes}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [Ready=Unknown/ReconcilingDependents]}
      - {state: retrying, verdict: InProgress, conditions: [SubnetsReady=False/SubnetsNotFound, Ready=False/UnhealthyDependents]}
      - {state: starting, verdict: InProgress, conditions: [SubnetsReady=True/SubnetsReady, Ready=Unknown/ReconcilingDependents]}
      - {state: healthy, verdict: Current, conditions: [ValidationSucceeded=True/ValidationSucceeded, Ready=True/Ready]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {detailedMonitoring: true}}
      - {state: rolling, verdict: InProgress, conditions: [SubnetsReady=True/SubnetsReady, Ready=Unknown/ReconcilingDependents]}
      - {state: healthy, verdict: Current, conditions: [ValidationSucceeded=True/ValidationSucceeded, Ready=True/Ready]}
      - {state: degraded, verdict: InProgress, conditions: [SubnetsReady=False/SubnetsNotFound, Ready=False/UnhealthyDependents]}
absent:
  paused: an EC2NodeClass cannot be paused
