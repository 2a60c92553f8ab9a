version: 1
object:
  spec: {cluster: {name: db}, name: shop, login: true}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until the Cluster has a primary}
      - {state: first-status, verdict: InProgress, status: {applied: false, message: secrets "shop-login" not found}}
      - {state: healthy, verdict: Current, status: {applied: true, message: null, observedGeneration: 1}}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {inRoles: [auditors]}}
      - {state: retrying, verdict: InProgress, status: {applied: false, message: role "auditors" does not exist}}
      - {state: healthy, verdict: Current, status: {applied: true, message: null, observedGeneration: 2}}

  - name: replica-cluster
    steps:
      - {state: paused, verdict: InProgress, status: {message: waiting for the cluster to become primary}}
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  degraded: an applied generation is not checked again
