version: 1
resource: {apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket}
family:
  suffixes: [upbound.io, crossplane.io]
  otherGroups:
    - pkg.*
    - meta.*
    - apiextensions.*
    - ops.crossplane.io
    - protection.crossplane.io
    - secrets.crossplane.io
    - "*.fn.*"
    - "*spaces.upbound.io"
  configuration: ["*ProviderConfig", "*ProviderConfigUsage", StoreConfig]
role: workload
summary: Waits until a managed resource of any provider is ready and was synced at the present generation. Ready alone stays true after a refused update.
limits:
  - Every error has one reason and is retried, so a refused request ends in a timeout.
  - A provider built on crossplane-runtime before 1.20 records no generation, so an edit passes on the old status.
  - An update counts as synced once it is sent. Only some providers show that it is still under way.
  - The entries are for the groups that `fluxgate add` found in the repo. Run it again after using another.
operator:
  name: Crossplane providers
  repository: https://github.com/crossplane/crossplane-runtime
  versions: [v1.20.0, v2.4.0]
  sources:
    - pkg/conditions/manager.go
    - pkg/reconciler/managed/reconciler.go
    - https://github.com/crossplane/upjet pkg/controller/ and pkg/resource/conditions.go, at v2.4.2

failWebhook: false
deletionLosesData: false # It depends on the kind, and on the object's deletion policy.
atRest:
  - {path: [metadata, annotations, crossplane.io/paused], value: "true", meaning: paused}

status:
  atProvider: object
  conditions:
    type: conditions
    observedGeneration: true
    note: The runtime stamps what it writes. A provider writes Ready=True itself, without a generation.
    values:
      healthy: [Ready=True/Available, Synced=True/ReconcileSuccess]
      transient: [Ready=False/Creating, Ready=False/Deleting, AsyncOperation=False/Ongoing]
      ambiguous: [Ready=False/Unavailable, Synced=False/ReconcileError, LastAsyncOperation=False/*]
      paused: [Synced=False/ReconcilePaused]
      neutral: [AsyncOperation=True/Finished, LastAsyncOperation=True/Success, "*=*/*"]
