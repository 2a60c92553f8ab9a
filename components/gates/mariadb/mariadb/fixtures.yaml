version: 1
object:
  spec: {replicas: 2, replication: {enabled: true}, image: "mariadb:11.8.2", storage: {size: 10Gi}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [Ready=False/StatefulSetNotReady]}
      - {state: starting, verdict: InProgress, status: {replicas: 1, currentPrimary: example-0}, conditions: [Updated=True/Updated]}
      - {state: healthy, verdict: Current, status: {replicas: 2}, conditions: [Ready=True/StatefulSetReady]}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: Current, limit: the status has no generation, spec: {image: "mariadb:11.8.3"}}
      - {state: rolling, verdict: InProgress, note: no pod is replaced yet, conditions: [Ready=True/PendingUpdate, Updated=False/PendingUpdate]}
      - {state: rolling, verdict: InProgress, conditions: [Ready=False/Updating, Updated=False/Updating]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/StatefulSetReady, Updated=True/Updated]}

  - name: on-delete
    from: create
    steps:
      - state: paused
        verdict: InProgress
        spec: {updateStrategy: {type: OnDelete}, image: "mariadb:11.8.3"}
        conditions: [Ready=True/PendingUpdate, Updated=False/PendingUpdate]

  - name: scale
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {replicas: 3}}
      - {state: healthy, verdict: Current, status: {replicas: 3}}
      - {state: edit-unseen, verdict: InProgress, spec: {replicas: 2}}

  - name: faults
    from: create
    steps:
      - {state: retrying, verdict: InProgress, conditions: [Ready=False/Failed]}
      - {state: degraded, verdict: InProgress, status: {replicas: 1}, conditions: [Ready=False/StatefulSetNotReady]}

  - name: suspend
    from: create
    steps:
      - {state: paused, verdict: InProgress, spec: {suspend: true}, conditions: [Ready=False/Suspended]}

equivalent:
  - mutant: "current: drop !has(status.replicas)"
    reason: the count is left out only while no pod is ready, and Ready is then false
