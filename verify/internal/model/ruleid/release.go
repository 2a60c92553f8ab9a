package ruleid

// The rules about what Ready means, and what a failure does.
const (
	EndlessReinstall     = "endless-reinstall"
	ForceDeletes         = "force-deletes"
	GateMatchesNothing   = "gate-matches-nothing"
	GatedAtRest          = "gated-at-rest"
	HealthCheckMissing   = "health-check-missing"
	HealthChecksIgnored  = "health-checks-ignored"
	HookSkippedOnRetry   = "hook-skipped-on-retry"
	NeverSettles         = "never-settles"
	RemediationIgnored   = "remediation-ignored"
	RetriesRunOut        = "retries-run-out"
	RollbackDeletesData  = "rollback-deletes-data"
	UngatedResource      = "ungated-resource"
	UninstallDeletesData = "uninstall-deletes-data"
	WaitNeedsHook        = "wait-needs-hook"
)
