version: 1
resource: {apiVersion: cert-manager.io/v1, kind: Issuer}
role: workload
summary: Waits for Ready at the present generation. Fails on an invalid configuration or a signing certificate that is not a CA.
limits:
  - A missing key pair, a missing Secret of a DNS solver, a refused ACME account and Vault errors are retried, so they end in a timeout.
operator:
  name: cert-manager
  repository: https://github.com/cert-manager/cert-manager
  versions: [v1.21.1]
  sources:
    - pkg/issuer/acme/setup.go
    - pkg/issuer/ca/setup.go
    - pkg/issuer/selfsigned/setup.go
    - pkg/issuer/vault/setup.go
    - pkg/issuer/venafi/setup.go

charts: [cert-manager]
needs: cert-manager
failWebhook: true
deletionLosesData: false
secrets:
  - {nameFrom: [spec.acme.privateKeySecretRef.name]}
references:
  - {path: spec.ca.secretName, kind: Secret, holds: nothing}
  - {path: "spec.acme.solvers[].dns01.cloudflare.apiTokenSecretRef.name", kind: Secret, keyAt: .key, holds: nothing}

status:
  acme: object
  conditions:
    type: conditions
    observedGeneration: true
    note: The generation is written from v1.3.
    values:
      healthy:
        - Ready=True/IsReady
        - Ready=True/KeyPairVerified
        - Ready=True/ACMEAccountRegistered
        - Ready=True/VaultVerified
        - Ready=True/Certificate Manager issuer started
      ambiguous:
        - Ready=False/ErrGetKeyPair
        - Ready=False/InvalidSolver
        - Ready=False/ErrRegisterACMEAccount
        - Ready=False/ErrVerifyACMEAccount
        - Ready=False/ErrUpdateACMEAccount
        - Ready=False/VaultError
        - Ready=False/ErrorSetup
        - Ready=False/AuthFailed
      terminal:
        - Ready=False/ErrInvalidKeyPair
        - Ready=False/InvalidConfig
        - Ready=False/InvalidURL
