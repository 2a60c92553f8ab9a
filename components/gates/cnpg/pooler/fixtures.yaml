version: 1
object:
  spec: {cluster: {name: db}, instances: 2, pgbouncer: {poolMode: session, paused: false}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {phase: inactive, phaseReason: Cluster "db" not found}}
      - state: starting
        verdict: InProgress
        note: active is written before the Deployment exists
        status: {phase: active, phaseReason: null, secrets: {serverCA: {name: db-ca, version: "812"}}}
      - {state: healthy, verdict: Current, status: {instances: 2}}

  - name: scale
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {instances: 3}}
      - {state: healthy, verdict: Current, status: {instances: 3}}

  - name: new-template
    from: create
    steps:
      - state: edit-unseen
        verdict: Current
        limit: the status has no generation
        spec: {template: {metadata: {labels: {tier: pool}}}}
      - {state: rolling, verdict: InProgress, note: a surge pod, status: {instances: 3}}
      - {state: healthy, verdict: Current, status: {instances: 2}}

  - name: lose-the-cluster
    from: create
    steps:
      - {state: degraded, verdict: InProgress, status: {phase: inactive, phaseReason: Cluster "db" not found}}
      - {state: retrying, verdict: InProgress, note: the image catalog is missing, status: {phase: failed, phaseReason: null}}

  - name: invalid
    from: create
    steps:
      - state: failed
        verdict: Failed
        spec: {pgbouncer: {parameters: {listen_port: "1"}}}
        status: {error: the resource failed admission validation (see the operator logs for details)}
      - {state: recovering, verdict: Failed, limit: the status has no generation, spec: {pgbouncer: {parameters: null}}}
      - {state: healthy, verdict: Current, status: {error: null}}

  - name: pause
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {pgbouncer: {paused: true}}, status: {phase: paused}}

  - name: v1.27.1
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: starting, verdict: InProgress, status: {secrets: {serverCA: {name: db-ca, version: "812"}}}}
      - {state: healthy, verdict: Current, status: {instances: 2}}
      - {state: paused, verdict: InProgress, note: only the spec shows it, spec: {pgbouncer: {paused: true}}}
