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
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: an issuer cannot be paused
