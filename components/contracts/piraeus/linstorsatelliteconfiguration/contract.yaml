version: 1
resource: {apiVersion: piraeus.io/v1, kind: LinstorSatelliteConfiguration}
role: configuration
summary: Holds settings and storage pools for satellites. Its status says that it was applied, not that the pools exist.
operator:
  name: Piraeus operator
  repository: https://github.com/piraeusdatastore/piraeus-operator
  versions: [v2.6.0]
  sources:
    - api/v1/linstorsatelliteconfiguration_types.go
    - config/webhook/manifests.yaml

charts: [piraeus]
createdBy:
  - {chart: linstor-cluster, nameAt: "linstorSatelliteConfigurations[].name"}
needs: piraeus-operator
failWebhook: true
deletionLosesData: false

status:
  conditions: list
