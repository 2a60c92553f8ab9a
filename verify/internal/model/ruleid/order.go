package ruleid

// The rules about dependencies and start order.
const (
	KindDefinedTwice     = "kind-defined-twice"
	CapabilityNotOrdered = "capability-not-ordered"
	ChartOwnsNamespace   = "chart-owns-namespace"
	CRDNotOrdered        = "crd-not-ordered"
	DependencyCycle      = "dependency-cycle"
	DependencyMissing    = "dependency-missing"
	DependencySkipsReady = "dependency-skips-ready"
	DependencySuspended  = "dependency-suspended"
	NamespaceNotCreated  = "namespace-not-created"
	NamespaceNotOrdered  = "namespace-not-ordered"
	NeedsLabelUnused     = "needs-label-unused"
	ParentTimeoutShort   = "parent-timeout-short"
	ReferenceNotOrdered  = "reference-not-ordered"
	StartDeadlock        = "start-deadlock"
	ValuesDeadlock       = "values-deadlock"
	WebhookNotOrdered    = "webhook-not-ordered"
	WebhookSlowRetry     = "webhook-slow-retry"
	WorkersExhausted     = "workers-exhausted"
)
