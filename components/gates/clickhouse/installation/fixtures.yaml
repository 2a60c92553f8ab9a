version: 1
object:
  spec: {configuration: {clusters: [{name: main, layout: {replicasCount: 2}}]}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {status: InProgress, hosts: 2}}
      - {state: starting, verdict: InProgress, status: {hostsCompleted: 1}}
      - {state: healthy, verdict: Current, status: {status: Completed, hostsCompleted: null}}

  - name: scale
    from: create
    steps:
      - state: edit-unseen
        verdict: Current
        limit: the status has no generation
        spec: {configuration: {clusters: [{name: main, layout: {replicasCount: 3}}]}}
      - {state: rolling, verdict: InProgress, status: {status: InProgress, hosts: 3}}
      - {state: retrying, verdict: InProgress, note: the new pod was not ready in time, status: {status: Aborted}}

  - name: stop
    from: create
    steps:
      - {state: rolling, verdict: InProgress, spec: {stop: "yes"}, status: {status: InProgress}}
      - {state: paused, verdict: Current, limit: a pass that stops every pod is Completed too, status: {status: Completed}}
absent:
  degraded: the status does not follow the pods between passes
