version: 1
object:
  spec: {version: 9.1.0, count: 2, elasticsearchRef: {name: search}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: Elasticsearch is not up, status: {observedGeneration: 1, count: 0, associationStatus: Pending}}
      - {state: starting, verdict: InProgress, status: {health: red, count: 2, version: 9.1.0, associationStatus: Established}}
      - {state: healthy, verdict: Current, status: {health: green, availableNodes: 2}}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {version: 9.2.0}}
      - {state: rolling, verdict: InProgress, note: it waits for Elasticsearch to be upgraded, status: {observedGeneration: 2}}
      - {state: healthy, verdict: Current, status: {version: 9.2.0}}

  - name: edit
    from: create
    steps:
      - {state: rolling, verdict: InProgress, note: a new pod starts beside the old ones, spec: {config: {logging.root.level: debug}}, status: {observedGeneration: 2, count: 3}}
      - {state: degraded, verdict: InProgress, note: a pod is gone and not yet replaced, status: {health: red, count: 1, availableNodes: 1}}

  - name: scale-to-zero
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {count: 0}, status: {observedGeneration: 2, count: 0, availableNodes: null}}
