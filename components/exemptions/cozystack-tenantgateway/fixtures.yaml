version: 1
object:
  spec: {apex: tenant.example.com}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Current}
      - {state: first-status, verdict: Current, status: {observedGeneration: 1}, conditions: [Ready=False/GatewayNotAccepted]}
      - {state: starting, verdict: Current, conditions: [Ready=False/GatewayNotProgrammed]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/Reconciled]}

  - name: new-route
    from: create
    steps:
      - state: degraded
        verdict: Current
        note: another release attached a route, and its certificate is pending
        conditions: [Ready=False/ListenersNotReady]
      - {state: retrying, verdict: Current, conditions: [Ready=False/ReconcileError]}
