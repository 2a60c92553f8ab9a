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

  - name: recorded
    recorded: {operator: CloudNativePG v1.30.0, standIns: [the kubelet and its pods, the instance manager]}
    steps:
      - {state: no-status, verdict: Unknown, note: the Cluster is late, spec: {cluster: null, instances: 1, pgbouncer: {poolMode: null}}}
      - {state: first-status, verdict: InProgress, status: {phase: inactive}}
      - {state: starting, verdict: InProgress, note: what was late arrives, status: {image: value-1, phase: active}}
      - {state: healthy, verdict: Current, status: {instances: 1}}
      - {state: edit-unseen, verdict: InProgress, note: a second pod is asked for, spec: {instances: 2}}
      - {state: healthy, verdict: Current, status: {instances: 2}}
      - state: edit-unseen
        verdict: Current
        note: an edit is invalid, and no webhook refuses it
        limit: the operator records no generation
        metadata: {generation: 3}
      - {state: failed, verdict: Failed, status: {error: the resource failed admission validationexample}}
      - {state: recovering, verdict: Failed, note: the edit is undone, limit: the operator records no generation, metadata: {generation: 4}}
      - {state: healthy, verdict: Current, status: {error: null}}
      - {state: paused, verdict: InProgress, note: it is paused, spec: {pgbouncer: {paused: true}}}
      - {state: paused, verdict: InProgress, status: {phase: paused}}
