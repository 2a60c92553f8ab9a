version: 1
resource: {apiVersion: kyverno.io/v1, kind: Policy}
role: workload
auxiliary: true
summary: Waits until Kyverno's webhook covers the policy. Before that, objects are admitted without it.
limits:
  - There is no generation, so an edit passes on the old status.
  - The reason `Failed` only means not yet, so the gate never fails.
operator:
  name: Kyverno
  repository: https://github.com/kyverno/kyverno
  versions: [v1.19.0]
  sources:
    - api/kyverno/v1/policy_status.go
    - pkg/controllers/webhook/controller.go

charts: [kyverno]
failWebhook: true
deletionLosesData: false

status:
  autogen: object
  rulecount: object
  validatingadmissionpolicy: object
  conditions:
    type: conditions
    values:
      healthy: [Ready=True/Succeeded]
      transient: [Ready=False/Failed]
neverWritten: [ready]
