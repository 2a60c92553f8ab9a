version: 1
object:
  spec: {virtualhost: {fqdn: shop.example.com}}
timelines:
  - name: create
    steps:
      - {state: first-status, verdict: InProgress, status: {currentStatus: NotReconciled}}
      - {state: retrying, verdict: InProgress, note: its Service is late, status: {currentStatus: invalid}, conditions: [Valid=False/ErrorPresent]}
      - {state: healthy, verdict: Current, status: {currentStatus: valid}, conditions: [Valid=True/Valid]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {virtualhost: {tls: {secretName: shop}}}}
      - {state: healthy, verdict: Current, conditions: [Valid=True/Valid]}
      - {state: degraded, verdict: InProgress, note: the Secret is deleted, status: {currentStatus: invalid}, conditions: [Valid=False/ErrorPresent]}
absent:
  no-status: the CRD gives the status a default
  starting: a pass writes its status once, at the end
  rolling: a pass writes its status once, at the end
  paused: a proxy cannot be paused
