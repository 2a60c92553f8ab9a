version: 1
object:
  spec:
    jobTargetRef: {template: {spec: {containers: [{name: work, image: "example.com/work:1"}]}}}
    triggers: [{type: rabbitmq, metadata: {queueName: orders, mode: QueueLength, value: "5"}}]
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Current}
      - {state: first-status, verdict: Current, conditions: [Ready=Unknown, Active=Unknown, Fallback=Unknown, Paused=False]}
      - {state: retrying, verdict: Current, note: the broker is not up yet, conditions: [Ready=False/ScaledJobCheckFailed]}
      - {state: healthy, verdict: Current, conditions: [Ready=True/ScaledJobReady, Active=False/ScalerNotActive]}

  - name: broker-down
    from: create
    steps:
      - {state: degraded, verdict: Current, conditions: [Ready=False/TriggerError]}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: Current
        metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}
        conditions: [Paused=True/ScaledJobPaused]
