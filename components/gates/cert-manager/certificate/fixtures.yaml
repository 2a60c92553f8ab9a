version: 1
object:
  spec: {secretName: example-tls, dnsNames: [example.com], issuerRef: {name: ca}}
timelines:
  - name: request
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: no Ready yet, conditions: [Issuing=True/DoesNotExist]}
      - {state: starting, verdict: InProgress, conditions: [Ready=False/DoesNotExist]}

  - name: create
    from: request
    steps:
      - state: healthy
        verdict: Current
        status: {revision: 1, notAfter: "2030-04-01T00:00:00Z"}
        conditions: [Ready=True/Ready, -Issuing]

  - name: server-side-apply
    from: request
    steps:
      - {state: starting, verdict: InProgress, note: Issuing turns false on success, conditions: [Issuing=False/Issued]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/Ready]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {dnsNames: [example.com, www.example.com]}}
      - {state: rolling, verdict: InProgress, conditions: [Issuing=True/RequestChanged]}
      - {state: rolling, verdict: InProgress, conditions: [Ready=False/RequestChanged]}
      - {state: healthy, verdict: Current, status: {revision: 2}, conditions: [Ready=True/Ready, -Issuing]}

  - name: renew
    from: create
    steps:
      - {state: healthy, verdict: Current, conditions: [Issuing=True/Renewing]}
      - {state: degraded, verdict: Current, note: the old certificate is still valid, conditions: [Issuing=False/Failed]}
      - {state: failed, verdict: Failed, conditions: [Ready=False/Expired]}

  - name: refused
    from: request
    steps:
      - {state: failed, verdict: Failed, status: {failedIssuanceAttempts: 1}, conditions: [Issuing=False/Failed]}
      - {state: recovering, verdict: InProgress, spec: {dnsNames: [example.org]}}
      - {state: recovering, verdict: InProgress, note: only Ready has seen the edit, conditions: [Ready=False/DoesNotExist]}
      - {state: rolling, verdict: InProgress, conditions: [Issuing=True/DoesNotExist]}
      - {state: failed, verdict: Failed, note: an approver denies it under its own name, conditions: [Issuing=False/policy.cert-manager.io]}
      - {state: failed, verdict: Failed, conditions: [Issuing=False/InvalidCertificate]}

  - name: before-v1.3
    steps:
      - {state: failed, verdict: Failed, conditions: [Ready=False/DoesNotExist@none, Issuing=False/Failed@none]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/Ready@none, -Issuing]}
absent:
  paused: a Certificate cannot be paused

equivalent:
  - mutant: "failed: drop c.type == 'Ready'"
    reason: Issuing is false by then, which leaves only Ready to be true
