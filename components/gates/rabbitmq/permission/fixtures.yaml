version: 1
object:
  spec: {rabbitmqClusterReference: {name: broker}, user: shop, vhost: shop}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown, note: until the RabbitmqCluster exists}
      - {state: first-status, verdict: InProgress, note: the broker does not answer yet, conditions: [Ready=False/FailedCreateOrUpdate]}
      - {state: healthy, verdict: Current, status: {observedGeneration: 1}, conditions: [Ready=True/SuccessfulCreateOrUpdate]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, metadata: {generation: 2}}
      - {state: healthy, verdict: Current, status: {observedGeneration: 2}}
      - {state: degraded, verdict: InProgress, conditions: [Ready=False/FailedCreateOrUpdate]}
absent:
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a Permission cannot be paused
