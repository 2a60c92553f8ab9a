version: 1
resource: {apiVersion: cert-manager.io/v1, kind: Certificate}
role: workload
summary: Waits for a valid certificate that matches the present spec. Fails when issuing has failed and there is none, as the next attempt is an hour away.
limits:
  - A missing or unready issuer leaves the request pending, so it ends in a timeout.
  - A failed renewal passes for as long as the old certificate is valid.
operator:
  name: cert-manager
  repository: https://github.com/cert-manager/cert-manager
  versions: [v1.21.1]
  sources:
    - internal/controller/certificates/policies/
    - pkg/controller/certificates/

charts: [cert-manager]
needs: cert-manager
failWebhook: true
deletionLosesData: false
secrets:
  - nameFrom: [spec.secretName]
    keys:
      - {if: [spec.keystores], names: [tls.crt, tls.key, ca.crt], more: true}
      - {if: [spec.additionalOutputFormats], names: [tls.crt, tls.key, ca.crt, tls-combined.pem, key.der]}
      - {names: [tls.crt, tls.key, ca.crt]}
references:
  - {path: spec.issuerRef.name, group: cert-manager.io, kind: Issuer, kindAt: .kind, groupAt: .group}

status:
  revision: integer
  notBefore: string
  notAfter: string
  renewalTime: string
  lastFailureTime: string
  failedIssuanceAttempts: integer
  nextPrivateKeySecretName: string
  conditions:
    type: conditions
    observedGeneration: true
    note: Ready and Issuing come from separate controllers, so either can exist alone. They carry a generation from v1.3.
    values:
      healthy: [Ready=True/Ready]
      transient:
        - Ready=False/DoesNotExist
        - Ready=False/MissingData
        - Ready=False/InvalidKeyPair
        - Ready=False/IncorrectIssuer
        - Ready=False/IncorrectCertificate
        - Ready=False/SecretMismatch
        - Ready=False/RequestChanged
        - Ready=False/Expired
        - Issuing=True/*
      terminal: [Issuing=False/Failed, Issuing=False/InvalidCertificate, Issuing=False/*]
      neutral: [Issuing=False/Issued]
  # The rest of what the CRD declares. No gate here reads it.
  acme: object
