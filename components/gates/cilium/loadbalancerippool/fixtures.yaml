version: 1
object:
  spec: {blocks: [{cidr: 192.0.2.0/28}]}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [cilium.io/PoolConflict=True/cidr_overlap]}
      - {state: starting, verdict: InProgress, note: the other pool is deleted, conditions: [cilium.io/PoolConflict=False/resolved]}
      - {state: healthy, verdict: Current, conditions: [cilium.io/IPsTotal=Unknown/noreason]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {blocks: [{cidr: 192.0.2.0/24}]}}
      - {state: degraded, verdict: InProgress, conditions: [cilium.io/PoolConflict=True/cidr_overlap, cilium.io/IPsTotal=Unknown/noreason]}

  - name: disable
    from: create
    steps:
      - {state: paused, verdict: Current, limit: the status is that of a pool in use, spec: {disabled: true}, conditions: [cilium.io/IPsTotal=Unknown/noreason]}
absent:
  rolling: a pass writes its status once, at the end
