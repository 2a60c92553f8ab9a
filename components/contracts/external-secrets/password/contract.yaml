version: 1
resource: {apiVersion: generators.external-secrets.io/v1alpha1, kind: Password}
role: configuration
summary: Tells an ExternalSecret how to generate a password. It has no status.
operator:
  name: External Secrets Operator
  repository: https://github.com/external-secrets/external-secrets
  versions: [v2.9.0]
  sources:
    - apis/generators/v1alpha1/types_password.go

charts: [external-secrets]
needs: external-secrets
failWebhook: false
deletionLosesData: false
