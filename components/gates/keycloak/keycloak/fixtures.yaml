version: 1
object:
  spec: {instances: 2, hostname: {hostname: sso.example.com}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        status: {observedGeneration: 1}
        conditions: [Ready=False, HasErrors=False, RollingUpdate=False]
      - {state: retrying, verdict: InProgress, note: a pod crashes until the database is up, conditions: [HasErrors=True]}
      - {state: starting, verdict: InProgress, status: {instances: 1}, conditions: [HasErrors=False]}
      - {state: healthy, verdict: Current, status: {instances: 2}, conditions: [Ready=True]}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {image: "example.com/keycloak:2"}}
      - state: rolling
        verdict: InProgress
        note: between two pods all are ready
        status: {observedGeneration: 2}
        conditions: [Ready=True, HasErrors=False, RollingUpdate=True]
      - {state: healthy, verdict: Current, conditions: [RollingUpdate=False]}
      - {state: degraded, verdict: InProgress, status: {instances: 1}, conditions: [Ready=False]}

  - name: error-in-a-pass
    from: create
    steps:
      - state: retrying
        verdict: InProgress
        note: the old Ready is kept
        spec: {image: "example.com/keycloak:2"}
        status: {observedGeneration: 2}
        conditions: [HasErrors=True]

  - name: scale-to-zero
    from: create
    steps:
      - state: paused
        verdict: InProgress
        note: Ready with no pod
        spec: {instances: 0}
        status: {observedGeneration: 2, instances: null}
        conditions: [Ready=True, HasErrors=False, RollingUpdate=False]
