version: 1
object:
  spec: {controllerName: example.com/gateway}
timelines:
  - name: create
    steps:
      - {state: first-status, verdict: InProgress, note: the CRD's default, conditions: [Accepted=Unknown/Pending@none]}
      - {state: starting, verdict: InProgress, conditions: [Accepted=False/Pending, SupportedVersion=True/SupportedVersion]}
      - {state: healthy, verdict: Current, conditions: [Accepted=True/Accepted]}

  - name: parameters
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {parametersRef: {group: "", kind: ConfigMap, name: proxy, namespace: edge}}}
      - {state: retrying, verdict: InProgress, note: the ConfigMap comes later, conditions: [Accepted=False/InvalidParameters]}
      - {state: failed, verdict: Failed, conditions: [Accepted=False/Unsupported]}
      - {state: recovering, verdict: InProgress, spec: {parametersRef: null}}
      - {state: healthy, verdict: Current, conditions: [Accepted=True/Accepted]}

  - name: newer-crds
    from: create
    steps:
      - {state: degraded, verdict: Current, note: served as well as it can be, conditions: [SupportedVersion=False/UnsupportedVersion]}
      - {state: retrying, verdict: InProgress, note: the CRDs are upgraded from elsewhere, conditions: [Accepted=False/UnsupportedVersion]}

  - name: controller-without-generations
    steps:
      - {state: failed, verdict: Failed, conditions: [Accepted=False/Unsupported@none]}
      - {state: healthy, verdict: Current, conditions: [Accepted=True/Accepted@none]}

  - name: recorded
    recorded: {operator: Envoy Gateway v1.9.0}
    steps:
      - state: first-status
        verdict: InProgress
        note: its EnvoyProxy is late
        spec: {controllerName: null}
        conditions: [Accepted=Unknown/Pending@none]
      - {state: starting, verdict: InProgress, conditions: [Accepted=False/InvalidParameters]}
      - {state: healthy, verdict: Current, note: what was late arrives, conditions: [Accepted=True/Accepted]}
      - {state: edit-unseen, verdict: InProgress, note: an edit names parameters of another kind, metadata: {generation: 2}}
      - {state: retrying, verdict: InProgress, conditions: [Accepted=False/InvalidParameters]}
      - {state: edit-unseen, verdict: InProgress, note: the edit is undone, metadata: {generation: 3}}
      - {state: healthy, verdict: Current, conditions: [Accepted=True/Accepted]}

absent:
  no-status: the CRD gives a new class a status
  rolling: a class has nothing to roll out
  paused: a class cannot be paused
