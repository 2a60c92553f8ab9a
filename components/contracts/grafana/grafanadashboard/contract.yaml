version: 1
resource: {apiVersion: grafana.integreatly.org/v1beta1, kind: GrafanaDashboard}
role: configuration
summary: Holds a dashboard for any Grafana that matches. There may be none, so a gate could wait for ever.
operator:
  name: grafana-operator
  repository: https://github.com/grafana/grafana-operator
  versions: [v5.24.0]
  sources:
    - controllers/dashboard_controller.go

charts: [grafana-operator]
needs: grafana-operator
failWebhook: false
deletionLosesData: false
references:
  - {path: spec.configMapRef.name, kind: ConfigMap, keyAt: .key, holds: nothing}
embeds:
  - {path: spec.json, language: json}

status:
  NoMatchingInstances: boolean
  hash: string
  uid: string
  lastResync: string
  conditions: list
  # The rest of what the CRD declares. No gate here reads it.
  contentCache: string
  contentTimestamp: string
  contentUrl: string
