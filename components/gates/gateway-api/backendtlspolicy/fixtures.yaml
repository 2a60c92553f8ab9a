version: 1
object:
  spec: {targetRefs: [{group: "", kind: Service, name: shop}], validation: {hostname: shop.example.com}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until a route uses the Service}
      - state: first-status
        verdict: InProgress
        note: the ConfigMap with the CA is late
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/NoValidCACertificate, ResolvedRefs=False/InvalidCACertificateRef]}
      - state: starting
        verdict: InProgress
        note: one of two CAs is still missing
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=False/InvalidCACertificateRef]}
      - state: healthy
        verdict: Current
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}

  - name: bad-edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {validation: {caCertificateRefs: [{group: "", kind: Bundle, name: ca}]}}}
      - state: failed
        verdict: Failed
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
            - {ancestorRef: {name: inner}, controllerName: example.com/gw, conditions: [Accepted=False/NoValidCACertificate, ResolvedRefs=False/InvalidKind]}
      - {state: recovering, verdict: InProgress, spec: {validation: {caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}}}
      - state: healthy
        verdict: Current
        note: the entry of a Gateway that no longer uses it is left behind
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted]}
            - {ancestorRef: {name: inner}, controllerName: example.com/gw, conditions: [ResolvedRefs=False/InvalidKind@2]}

  - name: conflict
    from: create
    steps:
      - state: degraded
        verdict: InProgress
        note: an older policy names the same Service
        status:
          ancestors:
            - {ancestorRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
            - {ancestorRef: {name: inner}, controllerName: example.com/gw, conditions: [Accepted=False/Conflicted, ResolvedRefs=True/ResolvedRefs]}

  - name: recorded
    recorded: {operator: Envoy Gateway v1.9.0, standIns: [the kubelet and its pods, the load balancer]}
    steps:
      - {state: no-status, verdict: Unknown, note: its ConfigMap is late, spec: {targetRefs: null, validation: null}}
      - state: first-status
        verdict: InProgress
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, sectionName: value-4}
              conditions: [Accepted=False/NoValidCACertificate, ResolvedRefs=False/InvalidCACertificateRef]
              controllerName: value-5
      - state: healthy
        verdict: Current
        note: what was late arrives
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, sectionName: value-4}
              conditions: [ResolvedRefs=True/ResolvedRefs, Accepted=True/Accepted]
              controllerName: value-5
      - {state: edit-unseen, verdict: InProgress, note: an edit is refused, metadata: {generation: 2}}
      - state: failed
        verdict: Failed
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, sectionName: value-4}
              conditions: [Accepted=False/NoValidCACertificate, ResolvedRefs=False/InvalidKind]
              controllerName: value-5
      - {state: recovering, verdict: InProgress, note: the edit is undone, metadata: {generation: 3}}
      - state: healthy
        verdict: Current
        status:
          ancestors:
            - ancestorRef: {group: value-1, kind: value-2, name: value-3, sectionName: value-4}
              conditions: [ResolvedRefs=True/ResolvedRefs, Accepted=True/Accepted]
              controllerName: value-5

absent:
  rolling: a pass writes its status once, at the end
  paused: a policy cannot be paused

equivalent:
  - mutant: "current: drop c.type == 'Accepted'"
    reason: no condition is written at a generation without Accepted
