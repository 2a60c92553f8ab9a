version: 1
object:
  spec: {type: JSONPatch, targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: public}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until its Gateway exists}
      - state: first-status
        verdict: InProgress
        note: patch policies are switched off
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/Disabled]}
      - state: retrying
        verdict: InProgress
        note: the listener does not exist yet
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, Programmed=False/ResourceNotFound]}
      - state: healthy
        verdict: Current
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, Programmed=True/Programmed]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {priority: 1}}
      - state: healthy
        verdict: Current
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, Programmed=True/Programmed]}
      - state: degraded
        verdict: InProgress
        note: a change elsewhere breaks the patch
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, Programmed=False/Invalid]}

  - name: recorded
    recorded: {operator: Envoy Gateway v1.9.0, standIns: [the kubelet and its pods, the load balancer]}
    steps:
      - {state: no-status, verdict: Unknown, note: its Gateway is late, spec: {targetRef: null, type: null}}
      - state: healthy
        verdict: Current
        note: what was late arrives
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, namespace: value-4}
              conditions: [Accepted=True/Accepted, Programmed=True/Programmed]
              controllerName: value-5
      - {state: edit-unseen, verdict: InProgress, note: an edit is refused, metadata: {generation: 2}}
      - state: retrying
        verdict: InProgress
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, namespace: value-4}
              conditions: [Accepted=True/Accepted, Programmed=False/ResourceNotFound]
              controllerName: value-5
      - {state: edit-unseen, verdict: InProgress, note: the edit is undone, metadata: {generation: 3}}
      - state: healthy
        verdict: Current
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, namespace: value-4}
              conditions: [Accepted=True/Accepted, Programmed=True/Programmed]
              controllerName: value-5

absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a policy cannot be paused
