package rules

// releaseRules are the rules about what Ready means, and about what a failure does.
var releaseRules = []Rule{
	ungatedResource, gateMatchesNothing, healthChecksIgnored, healthCheckMissing, neverSettles, gatedAtRest, waitNeedsHook, hookSkippedOnRetry,
	uninstallDeletesData, rollbackDeletesData, forceDeletes, endlessReinstall, retryOneAction, remediationIgnored, retriesRunOut,
}
