version: 1
object:
  spec: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}]}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until its target exists}
      - state: first-status
        verdict: InProgress
        note: the CA for client certificates is late
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/Invalid]}
      - state: healthy
        verdict: Current
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted]}

  - name: add-a-target
    from: create
    steps:
      - state: edit-unseen
        verdict: InProgress
        spec: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}, {group: gateway.networking.k8s.io, kind: Gateway, name: inner}]}
      - state: retrying
        verdict: InProgress
        note: an older policy holds the second target
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, Warning=True/DeprecatedField]}
            - {ancestorRef: {name: inner}, controllerName: example.com/gw, conditions: [Accepted=False/Conflicted, Warning=True/DeprecatedField]}
      - state: healthy
        verdict: Current
        note: that policy is removed
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, Warning=True/DeprecatedField]}
            - {ancestorRef: {name: inner}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, Warning=True/DeprecatedField]}
      - state: degraded
        verdict: InProgress
        note: what it refers to is deleted
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/Invalid]}
            - {ancestorRef: {name: inner}, controllerName: example.com/gw, conditions: [Accepted=False/Invalid]}
      - {state: edit-unseen, verdict: InProgress, spec: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}]}}
      - state: healthy
        verdict: Current
        note: the entry of the removed target is left behind
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted]}
            - {ancestorRef: {name: inner}, controllerName: example.com/gw, conditions: [Accepted=False/Invalid@2]}

  - name: recorded
    recorded: {operator: Envoy Gateway v1.9.0, standIns: [the kubelet and its pods, the load balancer]}
    steps:
      - {state: no-status, verdict: Unknown, note: its ConfigMap is late, spec: {targetRefs: null}}
      - state: first-status
        verdict: InProgress
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, namespace: value-4, sectionName: value-5}
              conditions: [Accepted=False/Invalid]
              controllerName: value-6
      - state: healthy
        verdict: Current
        note: what was late arrives
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, namespace: value-4, sectionName: value-5}
              conditions: [Accepted=True/Accepted]
              controllerName: value-6
      - {state: edit-unseen, verdict: InProgress, note: an edit is refused, metadata: {generation: 2}}
      - state: retrying
        verdict: InProgress
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, namespace: value-4, sectionName: value-5}
              conditions: [Accepted=False/Invalid]
              controllerName: value-6
      - {state: edit-unseen, verdict: InProgress, note: the edit is undone, metadata: {generation: 3}}
      - state: healthy
        verdict: Current
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, namespace: value-4, sectionName: value-5}
              conditions: [Accepted=True/Accepted]
              controllerName: value-6

absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a policy cannot be paused

equivalent:
  - mutant: "current: drop c.type == 'Accepted'"
    reason: no condition is written at a generation without Accepted
