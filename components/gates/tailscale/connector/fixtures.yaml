version: 1
object:
  spec: {subnetRouter: {advertiseRoutes: [10.0.0.0/24]}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [ConnectorReady=False/ConnectorCreationFailed]}
      - {state: starting, verdict: InProgress, conditions: [ConnectorReady=False/ConnectorCreating]}
      - {state: healthy, verdict: Current, conditions: [ConnectorReady=True/ConnectorCreated]}

  - name: bad-edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {subnetRouter: {advertiseRoutes: [10.0.0.1/24]}}}
      - {state: failed, verdict: Failed, conditions: [ConnectorReady=False/ConnectorInvalid]}
      - {state: recovering, verdict: InProgress, spec: {subnetRouter: {advertiseRoutes: [10.0.1.0/24]}}}
      - {state: healthy, verdict: Current, conditions: [ConnectorReady=True/ConnectorCreated]}
absent:
  rolling: a pass writes its status once, at the end
  degraded: the health of its pods is not reported
  paused: a Connector cannot be paused
