version: 1
resource: {apiVersion: piraeus.io/v1, kind: LinstorCluster}
role: workload
summary: Waits for Applied, Available and Configured at the present generation, and for every scheduled satellite to run.
limits:
  - Every error has the same reason and is retried, so a bad patch ends in a timeout.
  - v2.6.0 does not count satellites, and can pass with none running. No version checks storage pools.
  - One dead node holds Configured back.
operator:
  name: Piraeus operator
  repository: https://github.com/piraeusdatastore/piraeus-operator
  versions: [v2.6.0]
  sources:
    - internal/controller/linstorcluster_controller.go
    - pkg/conditions/conditions.go

charts: [piraeus]
createdBy:
  - {chart: linstor-cluster}
needs: piraeus-operator
failWebhook: true
deletionLosesData: true # The satellites and the CSI driver go, and the volumes are out of reach.

status:
  runningSatellites: {type: integer, versions: after v2.6.0, note: Written even when zero; left out while the controller does not answer.}
  scheduledSatellites: {type: integer, versions: after v2.6.0}
  satellites: {versions: after v2.6.0}
  version: {versions: after v2.6.0}
  conditions:
    type: conditions
    observedGeneration: true
    note: There is no Ready. All three are rewritten on every pass.
    values:
      healthy: [Applied=True/AsExpected, Available=True/AsExpected, Configured=True/AsExpected]
      transient: [Available=False/Error, Configured=Unknown/Unknown]
      ambiguous: [Applied=False/Error, Configured=False/Error]
      neverWritten: [Applied=Unknown/NotObserved, Available=Unknown/NotObserved, Configured=Unknown/NotObserved]
