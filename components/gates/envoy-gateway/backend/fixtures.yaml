version: 1
object:
  spec: {endpoints: [{fqdn: {hostname: nas.example.com, port: 443}}]}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the Backend API is switched off, conditions: [Invalid=False/Accepted]}
      - {state: healthy, verdict: Current, note: the refusal is left behind, conditions: [Accepted=True/Accepted]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {endpoints: [{fqdn: {hostname: nas, port: 443}}]}}
      - {state: retrying, verdict: InProgress, note: the name has one label, conditions: [Invalid=False/Accepted]}
      - {state: edit-unseen, verdict: InProgress, spec: {endpoints: [{fqdn: {hostname: nas.example.org, port: 443}}]}}
      - {state: healthy, verdict: Current, conditions: [Accepted=True/Accepted]}

  - name: recorded
    recorded: {operator: Envoy Gateway v1.9.0, standIns: [the kubelet and its pods, the load balancer]}
    steps:
      - {state: no-status, verdict: Unknown, note: no route uses it yet, spec: {endpoints: null}}
      - {state: healthy, verdict: Current, note: what was late arrives, conditions: [Accepted=True/Accepted]}
      - {state: edit-unseen, verdict: InProgress, note: an edit is refused, metadata: {generation: 2}}
      - {state: retrying, verdict: InProgress, conditions: [Invalid=False/Accepted]}
      - {state: edit-unseen, verdict: InProgress, note: the edit is undone, metadata: {generation: 3}}
      - {state: healthy, verdict: Current, conditions: [Accepted=True/Accepted]}

absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  degraded: the endpoints are not watched
  paused: a Backend cannot be paused
