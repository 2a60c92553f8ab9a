version: 1
object:
  spec:
    scaleTargetRef: {name: example}
    triggers: [{type: prometheus, metadata: {serverAddress: "http://vmselect:8481", query: up, threshold: "1"}}]
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Current}
      - {state: first-status, verdict: Current, conditions: [Ready=Unknown, Active=Unknown, Fallback=Unknown, Paused=False]}
      - {state: retrying, verdict: Current, note: the target does not exist yet, conditions: [Ready=False/ScaledObjectCheckFailed]}
      - state: healthy
        verdict: Current
        status: {hpaName: keda-hpa-example}
        conditions: [Ready=True/ScaledObjectReady, Active=False/ScalerNotActive, Fallback=False/NoFallbackFound]

  - name: metrics-down
    from: create
    steps:
      - {state: degraded, verdict: Current, conditions: [Ready=False/TriggerError]}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: Current
        metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}
        conditions: [Paused=True/ScaledObjectPaused]
