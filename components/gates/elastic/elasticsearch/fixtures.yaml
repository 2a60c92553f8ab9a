version: 1
object:
  spec: {version: 9.1.0, nodeSets: [{name: default, count: 3}]}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        status: {observedGeneration: 1, phase: ApplyingChanges, health: unknown}
        conditions: [ReconciliationComplete=False, RunningDesiredVersion=Unknown, ElasticsearchIsReachable=False]
      - state: starting
        verdict: InProgress
        status: {health: green, availableNodes: 2, version: 9.1.0}
        conditions: [RunningDesiredVersion=True, ElasticsearchIsReachable=True]
      - {state: healthy, verdict: Current, status: {phase: Ready, availableNodes: 3}, conditions: [ReconciliationComplete=True]}

  - name: lose-shards
    from: create
    steps:
      - {state: degraded, verdict: Current, note: still serving, status: {health: yellow}}
      - {state: degraded, verdict: InProgress, status: {health: red}}

  - name: scale-down
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {nodeSets: [{name: default, count: 1}]}}
      - {state: rolling, verdict: InProgress, status: {observedGeneration: 2, phase: MigratingData}, conditions: [ReconciliationComplete=False]}
      - {state: retrying, verdict: InProgress, note: the replicas have nowhere to go yet, status: {phase: Stalled}}
      - {state: edit-unseen, verdict: InProgress, spec: {nodeSets: [{name: default, count: 3}]}}
      - {state: healthy, verdict: Current, status: {observedGeneration: 3, phase: Ready}, conditions: [ReconciliationComplete=True]}

  - name: downgrade
    from: create
    steps:
      - {state: failed, verdict: Failed, spec: {version: 8.19.0}, status: {observedGeneration: 2, phase: Invalid, health: unknown}}
      - {state: recovering, verdict: InProgress, spec: {version: 9.1.0}}

  - name: late-licence
    steps:
      - state: retrying
        verdict: InProgress
        metadata: {annotations: {eck.k8s.elastic.co/license: enterprise}}
        status: {observedGeneration: 1, phase: Invalid, health: unknown}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {eck.k8s.elastic.co/pause-orchestration: "true"}}
        conditions: [OrchestrationPaused=True]

  - name: unmanage
    from: create
    steps:
      - state: paused
        verdict: InProgress
        note: the status is no longer updated
        metadata: {annotations: {eck.k8s.elastic.co/managed: "false"}}
