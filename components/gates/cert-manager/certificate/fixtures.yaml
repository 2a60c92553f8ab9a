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

  - name: recorded
    recorded: {operator: cert-manager v1.21.1}
    steps:
      - {state: no-status, verdict: Unknown, note: the issuer is late, spec: {dnsNames: null, issuerRef: null, secretName: null}}
      - {state: first-status, verdict: InProgress, conditions: [Ready=False/DoesNotExist]}
      - {state: starting, verdict: InProgress, conditions: [Issuing=True/DoesNotExist]}
      - {state: starting, verdict: InProgress, status: {nextPrivateKeySecretName: value-1}}
      - state: healthy
        verdict: Current
        note: what was late arrives
        status: {notAfter: "2000-01-01T00:00:00Z", notBefore: "2000-01-01T00:00:00Z", renewalTime: "2000-01-01T00:00:00Z"}
        conditions: [Ready=True/Ready]
      - {state: healthy, verdict: Current, status: {revision: 1}, conditions: [-Issuing]}
      - {state: healthy, verdict: Current, status: {nextPrivateKeySecretName: null}}
      - {state: edit-unseen, verdict: InProgress, note: a name is added, metadata: {generation: 2}}
      - {state: rolling, verdict: InProgress, conditions: [Ready=False/RequestChanged]}
      - {state: rolling, verdict: InProgress, conditions: [Issuing=True/RequestChanged]}
      - {state: rolling, verdict: InProgress, status: {nextPrivateKeySecretName: value-2}}
      - {state: rolling, verdict: InProgress, status: {revision: 2}, conditions: [-Issuing]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/Ready]}
      - {state: healthy, verdict: Current, status: {nextPrivateKeySecretName: null}}
      - state: degraded
        verdict: InProgress
        note: the Secret is deleted
        status: {notAfter: null, notBefore: null, renewalTime: null}
        conditions: [Ready=False/DoesNotExist]
      - {state: degraded, verdict: InProgress, conditions: [Issuing=True/DoesNotExist]}
      - {state: degraded, verdict: InProgress, status: {nextPrivateKeySecretName: value-3}}
      - {state: degraded, verdict: InProgress, status: {revision: 3}, conditions: [-Issuing]}
      - {state: degraded, verdict: InProgress, status: {nextPrivateKeySecretName: null}}
      - state: healthy
        verdict: Current
        status: {notAfter: "2000-01-01T00:00:00Z", notBefore: "2000-01-01T00:00:00Z", renewalTime: "2000-01-01T00:00:00Z"}
        conditions: [Ready=True/Ready]
      - state: edit-unseen
        verdict: InProgress
        note: an edit asks an ACME issuer for a common name that is not among the names
        metadata: {generation: 3}
      - {state: rolling, verdict: InProgress, conditions: [Ready=False/IncorrectIssuer]}
      - {state: rolling, verdict: InProgress, conditions: [Issuing=True/IncorrectIssuer]}
      - {state: rolling, verdict: InProgress, status: {nextPrivateKeySecretName: value-4}}
      - state: failed
        verdict: Failed
        status: {failedIssuanceAttempts: 1, lastFailureTime: "2000-01-01T00:00:00Z"}
        conditions: [Issuing=False/Failed]
      - {state: failed, verdict: Failed, status: {nextPrivateKeySecretName: null}}
      - {state: recovering, verdict: InProgress, note: the edit is undone, metadata: {generation: 4}}
      - {state: healthy, verdict: Current, note: the old certificate is still in its Secret, conditions: [Ready=True/Ready]}

absent:
  paused: a Certificate cannot be paused

equivalent:
  - mutant: "failed: drop c.type == 'Ready'"
    reason: Issuing is false by then, which leaves only Ready to be true
