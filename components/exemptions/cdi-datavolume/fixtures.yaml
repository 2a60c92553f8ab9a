version: 1
object:
  spec:
    source: {http: {url: "https://images.example.com/disk.qcow2"}}
    storage: {resources: {requests: {storage: 10Gi}}}
timelines:
  - name: claim
    steps:
      - {state: no-status, verdict: Current}
      - state: first-status
        verdict: Current
        status: {phase: Pending, claimName: example}
        conditions: [Bound=False/Pending, Ready=False, Running=False]
      - {state: paused, verdict: Current, note: no machine uses the disk yet, status: {phase: WaitForFirstConsumer}}

  - name: import
    from: claim
    steps:
      - state: starting
        verdict: Current
        status: {phase: ImportInProgress, progress: 41.20%}
        conditions: [Bound=True/Bound, Ready=False/TransferRunning, Running=True/Pod is running]
      - state: retrying
        verdict: Current
        status: {restartCount: 3}
        conditions: [Ready=False, Running=False/Error]
      - state: healthy
        verdict: Current
        status: {phase: Succeeded, progress: 100.0%}
        conditions: [Ready=True, Running=False/Completed]

  - name: lose-the-claim
    from: import
    steps:
      - {state: failed, verdict: Current, status: {phase: Failed}, conditions: [Bound=False/ClaimLost, Ready=False]}
