package rules

import (
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var retriesRunOut = Rule{
	ID:       ruleid.RetriesRunOut,
	Harm:     finding.SlowDay,
	Severity: finding.Note,
	Summary:  "A release stops for good after a fixed number of failures",
	Explanation: "When `remediation.retries` is spent the release turns Stalled. It is not tried again at its interval, and does not recover when its objects turn healthy. " +
		"Only a change to its own spec, chart or values starts it again, so a fix merged elsewhere has no effect.\n\n" +
		"Use RetryOnFailure on both actions, or alert on Stalled and run `flux reconcile helmrelease NAME --reset`.",
	Check: eachRelease(func(pass *Pass, applier *fleet.Applier, policy failure.Policy) []finding.Finding {
		_, losses := uninstallLosses(pass, applier, policy)
		if _, loops := reinstallLoop(policy); loops || len(losses) > 0 || policy.Install.Retry || policy.Upgrade.Retry {
			return nil
		}
		for _, action := range []failure.Action{policy.Install, policy.Upgrade} {
			if action.Retries > 0 {
				fix := "Alert on Stalled."
				if hasRetryStrategy(pass) {
					fix = useRetryOnFailure + " Or alert on Stalled."
				}
				found := aboutApplier(applier,
					fmt.Sprintf("the release stalls for good after %d failed %ss, even if the cause is then fixed elsewhere", action.Retries+1, action.Name),
					fix, remediationPath(action)...)
				return []finding.Finding{withCause("retries", withRetry(pass, found, applier))}
			}
		}
		return nil
	}),
}
