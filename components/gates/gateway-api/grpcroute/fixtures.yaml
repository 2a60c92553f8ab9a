version: 1
object:
  metadata: {namespace: default}
  spec:
    parentRefs: [{name: public}]
    rules: [{backendRefs: [{name: shop, port: 9090}]}]
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the Gateway does not exist yet, status: {parents: []}}
      - state: starting
        verdict: InProgress
        note: a policy controller writes first
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/policy, conditions: [PolicyAffected=False/NoPolicy]}
      - state: starting
        verdict: InProgress
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=Unknown/Pending]}
      - state: starting
        verdict: InProgress
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=False/BackendNotFound]}
      - state: healthy
        verdict: Current
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}

  - name: add-a-parent
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {parentRefs: [{name: public}, {name: mesh}]}}
      - state: rolling
        verdict: InProgress
        note: only one controller has answered
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
      - state: retrying
        verdict: InProgress
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
            - {parentRef: {name: mesh}, controllerName: example.com/gw, conditions: [Accepted=False/NotAllowedByListeners]}
      - state: failed
        verdict: Failed
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
            - {parentRef: {name: mesh}, controllerName: example.com/gw, conditions: [Accepted=False/IncompatibleFilters]}
      - {state: recovering, verdict: InProgress, spec: {parentRefs: [{name: public}]}}
      - state: healthy
        verdict: Current
        note: the entry of the removed parent is left behind
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
            - {parentRef: {name: mesh}, controllerName: example.com/gw, conditions: [Accepted=False/IncompatibleFilters@2]}

  - name: namesake
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {parentRefs: [{name: public}, {name: public, namespace: edge}]}}
      - state: rolling
        verdict: InProgress
        note: the Gateway of the same name in the other namespace has not answered
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
      - state: rolling
        verdict: InProgress
        note: a controller may fill in the route's own namespace
        status:
          parents:
            - {parentRef: {name: public, namespace: default}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
      - state: healthy
        verdict: Current
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
            - {parentRef: {name: public, namespace: edge}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {hostnames: [shop.example.com]}}
      - state: healthy
        verdict: Current
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]}
            - {parentRef: {name: public}, controllerName: example.com/policy, conditions: [PolicyAffected=False/NoPolicy]}
      - state: degraded
        verdict: InProgress
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=False/RefNotPermitted]}

  - name: unsupported
    from: create
    steps:
      - state: failed
        verdict: Failed
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/UnsupportedValue]}
      - state: failed
        verdict: Failed
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=False/InvalidKind]}
      - state: failed
        verdict: Failed
        note: some rules are dropped
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, PartiallyInvalid=True/UnsupportedValue]}

  - name: late-references
    from: create
    steps:
      - state: retrying
        verdict: InProgress
        note: the Service's protocol wants a BackendTLSPolicy
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=False/UnsupportedProtocol]}
      - state: retrying
        verdict: InProgress
        note: that policy's ConfigMap is late
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted, ResolvedRefs=False/UnsupportedValue]}
      - state: retrying
        verdict: InProgress
        note: the filter is late
        spec: {rules: [{}, {filters: [{type: RequestHeaderModifier}, {type: ExtensionRef}]}]}
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/UnsupportedValue]}
      - state: retrying
        verdict: InProgress
        note: the mirror's backend is late
        spec: {rules: [{filters: [{type: RequestMirror}]}]}
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/UnsupportedValue]}
      - state: failed
        verdict: Failed
        note: this filter refers to nothing
        spec: {rules: [{filters: [{type: RequestHeaderModifier}]}]}
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/UnsupportedValue]}

  - name: detach
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {parentRefs: null}, status: {parents: []}}

  - name: controller-without-generations
    steps:
      - state: failed
        verdict: Failed
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/UnsupportedValue@none]}
      - state: retrying
        verdict: InProgress
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=False/NoMatchingParent@none]}
      - state: healthy
        verdict: Current
        status:
          parents:
            - {parentRef: {name: public}, controllerName: example.com/gw, conditions: [Accepted=True/Accepted@none]}

  - name: recorded
    recorded: {operator: Envoy Gateway v1.9.0, standIns: [the kubelet and its pods, the load balancer]}
    steps:
      - state: no-status
        verdict: Unknown
        note: its Service is late
        metadata: {namespace: value-1}
        spec: {parentRefs: [{name: value-2}], rules: [{}]}
      - state: first-status
        verdict: InProgress
        status:
          parents:
            - conditions: [Accepted=True/Accepted, ResolvedRefs=False/BackendNotFound]
              controllerName: value-3
              parentRef: {group: value-4, kind: value-5, name: value-2, sectionName: value-6}
      - state: starting
        verdict: Current
        note: the Service has no ready pod
        limit: a backend may be meant to have no pods
        status:
          parents:
            - conditions: [Accepted=True/Accepted, BackendsAvailable=False/EndpointsNotFound, ResolvedRefs=True/ResolvedRefs]
              controllerName: value-3
              parentRef: {group: value-4, kind: value-5, name: value-2, sectionName: value-6}
      - state: healthy
        verdict: Current
        note: a pod turns ready
        status:
          parents:
            - conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
              controllerName: value-3
              parentRef: {group: value-4, kind: value-5, name: value-2, sectionName: value-6}
      - state: edit-unseen
        verdict: InProgress
        note: a filter is added, and its object is late
        spec: {rules: [{filters: [{type: ExtensionRef}]}]}
      - state: retrying
        verdict: InProgress
        status:
          parents:
            - conditions: [Accepted=True/Accepted, ResolvedRefs=False/UnsupportedValue]
              controllerName: value-3
              parentRef: {group: value-4, kind: value-5, name: value-2, sectionName: value-6}
      - state: healthy
        verdict: Current
        note: what was late arrives
        status:
          parents:
            - conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
              controllerName: value-3
              parentRef: {group: value-4, kind: value-5, name: value-2, sectionName: value-6}
      - state: edit-unseen
        verdict: InProgress
        note: a mirror is added, and its Service is late
        spec: {rules: [{filters: [{type: RequestMirror}]}]}
      - state: retrying
        verdict: InProgress
        status:
          parents:
            - conditions: [Accepted=True/Accepted, ResolvedRefs=False/BackendNotFound]
              controllerName: value-3
              parentRef: {group: value-4, kind: value-5, name: value-2, sectionName: value-6}
      - {state: edit-unseen, verdict: InProgress, note: an edit has a regular expression that is not valid, spec: {rules: [{}]}}
      - state: failed
        verdict: Failed
        status:
          parents:
            - conditions: [Accepted=False/UnsupportedValue, ResolvedRefs=True/ResolvedRefs]
              controllerName: value-3
              parentRef: {group: value-4, kind: value-5, name: value-2, sectionName: value-6}
      - {state: recovering, verdict: InProgress, note: the edit is undone, metadata: {generation: 5}}
      - state: healthy
        verdict: Current
        status:
          parents:
            - conditions: [Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
              controllerName: value-3
              parentRef: {group: value-4, kind: value-5, name: value-2, sectionName: value-6}
