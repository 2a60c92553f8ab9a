version: 1
resource: {apiVersion: barmancloud.cnpg.io/v1, kind: ObjectStore}
role: configuration
summary: Says where the Barman Cloud plugin keeps backups. Its status holds times, not results.
operator:
  name: Barman Cloud plugin for CloudNativePG
  repository: https://github.com/cloudnative-pg/plugin-barman-cloud
  versions: [v0.13.0]
  sources:
    - api/v1/objectstore_types.go

charts: [plugin-barman-cloud]
needs: plugin-barman-cloud
failWebhook: false
deletionLosesData: false

status:
  serverRecoveryWindow: object
