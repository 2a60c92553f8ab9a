package ruleid

// The rules about a change.
const (
	ChartNotDeployed   = "chart-not-deployed"
	ClusterRemoved     = "cluster-removed"
	DependencyLost     = "dependency-lost"
	ForceRecreates     = "force-recreates"
	GateLost           = "gate-lost"
	GateNotYetRun      = "gate-not-yet-run"
	ImmutableField     = "immutable-field"
	PruneDeletesData   = "prune-deletes-data"
	PruneRecreates     = "prune-recreates"
	ReleaseReinstalled = "release-reinstalled"
	RetryLost          = "retry-lost"
)
