version: 1
object:
  spec: {package: "xpkg.example.com/acme/function-go-templating:v1.0.0"}
timelines:
  - name: create
    steps:
      - {state: no-status, verdict: Unknown}
      - state: first-status
        verdict: InProgress
        conditions: [Installed=False/UnpackingPackage, Healthy=False/UnhealthyPackageRevision]
      - state: starting
        verdict: InProgress
        status: {currentIdentifier: "xpkg.example.com/acme/function-go-templating:v1.0.0"}
        conditions: [Installed=True/ActivePackageRevision]
      - {state: healthy, verdict: Current, conditions: [Healthy=True/HealthyPackageRevision]}

  - name: upgrade
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {package: "xpkg.example.com/acme/function-go-templating:v1.1.0"}}
      - state: rolling
        verdict: InProgress
        status: {currentIdentifier: "xpkg.example.com/acme/function-go-templating:v1.1.0"}
        conditions: [Installed=True/ActivePackageRevision, Healthy=False/UnhealthyPackageRevision]
      - {state: healthy, verdict: Current, conditions: [Healthy=True/HealthyPackageRevision]}
      - {state: degraded, verdict: InProgress, conditions: [Healthy=False/UnhealthyPackageRevision]}

  - name: activate-by-hand
    from: create
    steps:
      - {state: edit-unseen, verdict: InProgress, spec: {revisionActivationPolicy: Manual}}
      - {state: paused, verdict: InProgress, conditions: [Installed=False/InactivePackageRevision, Healthy=True/HealthyPackageRevision]}

  - name: pause
    from: create
    steps:
      - state: paused
        verdict: InProgress
        metadata: {annotations: {crossplane.io/paused: "true"}}
        conditions: [Synced=False/ReconcilePaused]

  - name: v1.20
    from: create
    steps:
      - {state: healthy, verdict: Current, conditions: [Installed=True/ActivePackageRevision@none, Healthy=True/HealthyPackageRevision@none]}
      - {state: edit-unseen, verdict: InProgress, spec: {package: "xpkg.example.com/acme/function-go-templating:v1.1.0"}}

equivalent:
  - mutant: "current: drop !has(status.currentIdentifier)"
    reason: the identifier is written before the package is installed
  - mutant: "current: c.type == wanted => c.type != wanted"
    reason: no third condition is ever true, so the two only swap places
