version: 1
object:
  spec: {version: 12.1.0}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, status: {stage: ingress, stageStatus: in progress}}
      - state: starting
        verdict: InProgress
        status: {stage: complete, stageStatus: failed, lastMessage: failed to authenticate with instance}
      - state: healthy
        verdict: Current
        status: {stageStatus: success, lastMessage: null, version: 12.1.0}
        conditions: [GrafanaReady=True/GrafanaReady]

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {version: 12.2.0}}
      - {state: rolling, verdict: Current, limit: the old pod answers the operator, conditions: [GrafanaReady=True/GrafanaReady]}
      - {state: degraded, verdict: InProgress, status: {stageStatus: failed, version: null}, conditions: [-GrafanaReady]}

  - name: bad-override
    from: create
    steps:
      - state: retrying
        verdict: InProgress
        note: an API error, which leaves the old version in place
        status: {stage: service, stageStatus: failed}
        conditions: [-GrafanaReady]
      - state: failed
        verdict: Failed
        spec: {deployment: {spec: {template: {spec: {containers: [{name: ""}]}}}}}
        status: {stage: deployment}
        conditions: [InvalidDeploymentOverride=True/MergingCustomDeployment]
      - {state: recovering, verdict: InProgress, spec: {deployment: null}}

  - name: suspend
    from: create
    steps:
      - state: paused
        verdict: InProgress
        spec: {suspend: true}
        conditions: [-GrafanaReady, Suspended=True/ReconcileSuspended]

  - name: v5.13.0
    steps:
      - {state: starting, verdict: InProgress, note: no pod runs yet, status: {stage: complete, stageStatus: success}}
      - {state: healthy, verdict: Current, status: {version: 12.1.0}}
      - {state: edit-unseen, verdict: Current, limit: this version has no generation, spec: {version: 12.2.0}}

equivalent:
  - mutant: "current: drop status.?stage.orValue('') == 'complete'"
    reason: success is stored only once the last stage has run
  - mutant: "current: drop c.type == 'GrafanaReady'"
    reason: an invalid override, the only other condition, is removed before a pass succeeds
  - mutant: "current: drop status.?stageStatus.orValue('') == 'success'"
    reason: when the last stage fails it also clears the version
  - mutant: "current: status.?stage.orValue('') == 'complete' && status.?stageStatus.orValue('') == 'success' => status.?stage.orValue('') == 'complete' || status.?stageStatus.orValue('') == 'success'"
    reason: with a version present, each of the two implies the other
