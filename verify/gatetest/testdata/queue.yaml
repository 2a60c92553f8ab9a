version: 1
object:
  spec: {replicas: 3}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: starting, verdict: InProgress, status: {readyReplicas: 1}}
      - {state: healthy, verdict: Current, status: {readyReplicas: 3}}
