version: 1
resource: {apiVersion: projectcontour.io/v1, kind: HTTPProxy}
role: workload
auxiliary: true
summary: Waits until Contour has found the present generation valid.
limits:
  - A late Service, Secret or parent is reported like a mistake, so a fault ends in a timeout.
  - A proxy that only another includes is not valid until that one exists. Apply them together.
operator:
  name: Contour
  repository: https://github.com/projectcontour/contour
  versions: [v1.33.6]
  sources:
    - internal/status/proxystatus.go

charts: [contour]
failWebhook: false
deletionLosesData: false

status:
  currentStatus:
    note: The CRD's default is NotReconciled, so there is always a status.
    values:
      healthy: [valid]
      transient: [NotReconciled]
      ambiguous: [invalid, orphaned]
  description: string
  loadBalancer: object
  conditions:
    type: conditions
    observedGeneration: true
    values:
      healthy: [Valid=True/Valid]
      ambiguous: [Valid=False/*]
