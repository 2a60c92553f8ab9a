version: 1
object:
  spec: {group: example.com, names: {kind: XShop, plural: xshops}, claimNames: {kind: Shop, plural: shops}}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - {state: first-status, verdict: InProgress, conditions: [Established=True/WatchingCompositeResource]}
      - {state: healthy, verdict: Current, conditions: [Offered=True/WatchingCompositeResourceClaim]}

  - name: edit
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {defaultCompositionRef: {name: small}}}
      - {state: rolling, verdict: InProgress, conditions: [Offered=True/WatchingCompositeResourceClaim]}
      - {state: healthy, verdict: Current, conditions: [Established=True/WatchingCompositeResource]}
      - {state: deleting, verdict: InProgress, conditions: [Established=False/TerminatingCompositeResource]}

  - name: claim-first
    steps:
      - {state: starting, verdict: InProgress, conditions: [Offered=True/WatchingCompositeResourceClaim]}

  - name: no-claim
    steps:
      - {state: healthy, verdict: Current, spec: {claimNames: null}, conditions: [Established=True/WatchingCompositeResource]}
      - {state: edit-unseen, verdict: InProgress, spec: {defaultCompositionRef: {name: small}}}

  - name: crossplane-1
    steps:
      - state: healthy
        verdict: Current
        conditions: [Established=True/WatchingCompositeResource@none, Offered=True/WatchingCompositeResourceClaim@none]
absent:
  degraded: errors are only events
  paused: a pause leaves the status as it is
