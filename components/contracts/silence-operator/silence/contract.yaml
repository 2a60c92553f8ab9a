version: 1
resource: {apiVersion: observability.giantswarm.io/v1alpha2, kind: Silence}
role: configuration
summary: Holds a silence for Alertmanager. It has no status.
operator:
  name: silence-operator
  repository: https://github.com/giantswarm/silence-operator
  versions: [v0.21.0]
  sources:
    - api/v1alpha2/silence_types.go

charts: [silence-operator]
failWebhook: false
deletionLosesData: false
