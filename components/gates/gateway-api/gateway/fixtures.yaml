version: 1
object:
  spec:
    gatewayClassName: envoy
    listeners: [{name: http, protocol: HTTP, port: 80}]
timelines:
  - name: create
    steps:
      - state: first-status
        verdict: InProgress
        note: the CRD's default
        conditions: [Accepted=Unknown/Pending@none, Programmed=Unknown/Pending@none]
      - {state: starting, verdict: InProgress, conditions: [Accepted=True/Accepted, Programmed=False/AddressNotAssigned]}
      - state: healthy
        verdict: Current
        status:
          addresses: [{type: IPAddress, value: 192.0.2.10}]
          listeners:
            - &http
              name: http
              attachedRoutes: 0
              conditions: &serving
                - Accepted=True/Accepted
                - Programmed=True/Programmed
                - ResolvedRefs=True/ResolvedRefs
                - Conflicted=False/NoConflicts
        conditions: &healthy [Accepted=True/Accepted, Programmed=True/Programmed]

  - name: add-a-listener
    from: create
    steps:
      - state: edit-unseen
        verdict: InProgress
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80}
            - {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: example-tls}]}}
      - state: rolling
        verdict: InProgress
        note: the Gateway is programmed while the certificate is pending
        status:
          listeners: [*http, {name: https, attachedRoutes: 0, conditions: [Accepted=True/Accepted, ResolvedRefs=False/InvalidCertificateRef]}]
        conditions: *healthy
      - state: rolling
        verdict: InProgress
        status:
          listeners: [*http, {name: https, attachedRoutes: 0, conditions: [Accepted=True/Accepted, Programmed=Unknown/Pending]}]
      - state: retrying
        verdict: InProgress
        status:
          listeners: [*http, {name: https, attachedRoutes: 0, conditions: [Accepted=False/PortUnavailable]}]
        conditions: [Accepted=True/ListenersNotValid]
      - state: healthy
        verdict: Current
        status:
          listeners: [*http, {name: https, attachedRoutes: 0, conditions: *serving}]
        conditions: *healthy

  - name: bad-listener
    from: create
    steps:
      - state: retrying
        verdict: InProgress
        note: only the Gateway's own reason shows it
        conditions: [Accepted=True/ListenersNotValid]
      - state: retrying
        verdict: InProgress
        note: only the listener's refusal shows it
        status:
          listeners: [{name: http, attachedRoutes: 0, conditions: [Accepted=False/PortUnavailable]}]
        conditions: *healthy
      - state: retrying
        verdict: InProgress
        note: only the listener's conflict shows it
        status:
          listeners: [{name: http, attachedRoutes: 0, conditions: [Accepted=True/Accepted, Conflicted=True/HostnameConflict]}]
        conditions: *healthy

  - name: lose-things
    from: create
    steps:
      - {state: degraded, verdict: InProgress, conditions: [Programmed=False/NoResources, ResolvedRefs=True/ResolvedRefs]}
      - {state: retrying, verdict: InProgress, conditions: [Programmed=False/Invalid]}
      - state: degraded
        verdict: InProgress
        note: the parameters object is gone, and the proxy keeps its configuration
        conditions: [Accepted=False/InvalidParameters, Programmed=True/Programmed]

  - name: rejected
    from: create
    steps:
      - state: failed
        verdict: Failed
        spec: {addresses: [{type: NamedAddress, value: edge}]}
        conditions: [Accepted=False/UnsupportedAddress, Programmed=False/Invalid]
      - {state: recovering, verdict: InProgress, spec: {addresses: null}}
      - {state: retrying, verdict: InProgress, note: the class is not there yet, conditions: [Accepted=False/Invalid, Programmed=False/Invalid]}

  - name: controller-without-generations
    steps:
      - {state: failed, verdict: Failed, conditions: [Accepted=False/UnsupportedAddress@none, Programmed=False/Invalid@none]}
      - {state: healthy, verdict: Current, conditions: [Accepted=True/Accepted@none, Programmed=True/Programmed@none]}

  - name: recorded
    recorded: {operator: Envoy Gateway v1.9.0, standIns: [the kubelet and its pods, the load balancer]}
    steps:
      - state: first-status
        verdict: InProgress
        note: it is created
        spec: {gatewayClassName: null, listeners: null}
        conditions: [Accepted=Unknown/Pending@none, Programmed=Unknown/Pending@none]
      - state: starting
        verdict: InProgress
        status:
          listeners:
            - conditions: [Programmed=True/Programmed, Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
              name: value-1
        conditions: [Accepted=True/Accepted, Programmed=False/AddressNotAssigned]
      - state: starting
        verdict: InProgress
        status: {addresses: [{type: value-2, value: value-3}]}
        conditions: [Programmed=False/NoResources]
      - {state: healthy, verdict: Current, conditions: [Programmed=True/Programmed]}
      - {state: edit-unseen, verdict: InProgress, note: 'a listener is added, and its certificate is late', metadata: {generation: 2}}
      - state: rolling
        verdict: InProgress
        status:
          listeners:
            - conditions: [Programmed=True/Programmed, Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
              name: value-1
            - conditions: [ResolvedRefs=False/InvalidCertificateRef, Accepted=True/Accepted, Programmed=False/Invalid]
              name: value-4
        conditions: [Accepted=True/Accepted, Programmed=True/Programmed]
      - state: healthy
        verdict: Current
        note: what was late arrives
        status:
          listeners:
            - conditions: [Programmed=True/Programmed, Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
              name: value-1
            - conditions: [Programmed=True/Programmed, Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
              name: value-4
      - {state: edit-unseen, verdict: InProgress, note: an edit asks for a type of address that is not supported, metadata: {generation: 3}}
      - state: failed
        verdict: Failed
        status: {addresses: null, listeners: null}
        conditions: [-Programmed, Accepted=False/UnsupportedAddress]
      - {state: recovering, verdict: InProgress, note: the edit is undone, metadata: {generation: 4}}
      - state: healthy
        verdict: Current
        status:
          addresses:
            - type: value-2
              value: value-3
          listeners:
            - conditions: [Programmed=True/Programmed, Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
              name: value-1
            - conditions: [Programmed=True/Programmed, Accepted=True/Accepted, ResolvedRefs=True/ResolvedRefs]
              name: value-4
        conditions: [Accepted=True/Accepted, Programmed=True/Programmed]
      - {state: degraded, verdict: InProgress, note: the proxy crashes, conditions: [Programmed=False/NoResources]}
      - {state: healthy, verdict: Current, note: it recovers, conditions: [Programmed=True/Programmed]}

absent:
  no-status: the CRD gives a new Gateway a status
  paused: a Gateway cannot be paused
