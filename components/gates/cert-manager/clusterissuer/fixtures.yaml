version: 1
object:
  spec: {ca: {secretName: root-ca}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, note: the CA's own certificate is being issued, conditions: [Ready=False/ErrGetKeyPair]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/KeyPairVerified]}
      - {state: degraded, verdict: InProgress, note: the Secret is deleted, conditions: [Ready=False/ErrGetKeyPair]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/KeyPairVerified]}

  - name: not-a-ca
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {ca: {secretName: leaf}}}
      - {state: failed, verdict: Failed, conditions: [Ready=False/ErrInvalidKeyPair]}
      - {state: recovering, verdict: InProgress, spec: {ca: {secretName: root-ca}}}
      - {state: healthy, verdict: Current, conditions: [Ready=True/KeyPairVerified]}

  - name: acme
    steps:
      - state: failed
        verdict: Failed
        spec: {ca: null, acme: {server: "://acme.example.com", privateKeySecretRef: {name: account}}}
        conditions: [Ready=False/InvalidURL]
      - {state: recovering, verdict: InProgress, spec: {acme: {server: "https://acme.example.com/directory"}}}
      - {state: failed, verdict: Failed, conditions: [Ready=False/InvalidConfig]}
      - {state: retrying, verdict: InProgress, note: the DNS solver's Secret is late, conditions: [Ready=False/InvalidSolver]}
      - {state: retrying, verdict: InProgress, conditions: [Ready=False/ErrRegisterACMEAccount]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/ACMEAccountRegistered]}

  - name: before-v1.3
    steps:
      - {state: failed, verdict: Failed, conditions: [Ready=False/ErrInvalidKeyPair@none]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/KeyPairVerified@none]}

  - name: recorded-acme
    recorded: {operator: cert-manager v1.21.1, standIns: [the ACME server]}
    steps:
      - {state: no-status, verdict: Unknown, note: the DNS solver's Secret is late, spec: {ca: null}}
      - {state: first-status, verdict: InProgress, status: {acme: {}}, conditions: [Ready=False/InvalidSolver]}
      - state: healthy
        verdict: Current
        note: what was late arrives
        status: {acme: {lastPrivateKeyHash: value-1, uri: value-2}}
        conditions: [Ready=True/ACMEAccountRegistered]
      - {state: edit-unseen, verdict: InProgress, note: an edit breaks the URL, metadata: {generation: 2}}
      - {state: failed, verdict: Failed, conditions: [Ready=False/InvalidURL]}
      - {state: recovering, verdict: InProgress, note: the edit is undone, metadata: {generation: 3}}
      - {state: healthy, verdict: Current, conditions: [Ready=True/ACMEAccountRegistered]}

  - name: recorded-ca
    recorded: {operator: cert-manager v1.21.1}
    steps:
      - {state: no-status, verdict: Unknown, note: the key pair's Secret is late, spec: {ca: null}}
      - {state: first-status, verdict: InProgress, conditions: [Ready=False/ErrGetKeyPair]}
      - {state: healthy, verdict: Current, note: what was late arrives, conditions: [Ready=True/KeyPairVerified]}
      - {state: edit-unseen, verdict: InProgress, note: an edit names a certificate that is no CA, metadata: {generation: 2}}
      - {state: failed, verdict: Failed, conditions: [Ready=False/ErrInvalidKeyPair]}
      - {state: recovering, verdict: InProgress, note: the edit is undone, metadata: {generation: 3}}
      - {state: healthy, verdict: Current, conditions: [Ready=True/KeyPairVerified]}
      - {state: degraded, verdict: InProgress, note: 'the Secret is deleted, and issued again', conditions: [Ready=False/ErrGetKeyPair]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/KeyPairVerified]}

absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: an issuer cannot be paused
