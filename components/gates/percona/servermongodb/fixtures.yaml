version: 1
object:
  spec: {updateStrategy: SmartUpdate}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {state: error}}
      - {state: starting, verdict: InProgress, status: {state: initializing, observedGeneration: 1, size: 3, ready: 1}}
      - {state: healthy, verdict: Current, status: {state: ready, ready: 3}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {updateStrategy: RollingUpdate}}
      - {state: rolling, verdict: InProgress, status: {state: initializing, observedGeneration: 2, ready: 2}}
      - {state: healthy, verdict: Current, status: {state: ready, ready: 3}}
      - {state: degraded, verdict: InProgress, status: {state: initializing, ready: 2}}
      - {state: retrying, verdict: InProgress, status: {state: error}}

  - name: pause
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {pause: true}, status: {state: stopping, observedGeneration: 2}}
      - {state: paused, verdict: InProgress, status: {state: paused, ready: 0}}
