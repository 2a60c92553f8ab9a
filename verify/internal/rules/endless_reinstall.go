package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var endlessReinstall = Rule{
	ID:       ruleid.EndlessReinstall,
	Harm:     finding.LosesData,
	Severity: finding.Warning,
	Summary:  "retries: -1 uninstalls the release between all attempts",
	Explanation: "`retries: -1` does not mean that Flux keeps waiting. Each attempt that times out is uninstalled, " +
		"so a release that needs longer than its timeout is torn down just before it would have worked, again and again.\n\n" +
		"Use RetryOnFailure on both actions, which upgrades the objects in place. This is a note once the chart is rendered and holds no data.",
	Check: eachRelease(func(pass *Pass, applier *fleet.Applier, policy failure.Policy) []finding.Finding {
		action, loops := reinstallLoop(policy)
		if _, losses := uninstallLosses(pass, applier, policy); !loops || len(losses) > 0 {
			return nil
		}
		found := aboutApplier(applier, "`retries: -1` uninstalls the release after every failed or slow "+action.Name+", without end",
			retryAdvice(pass), remediationPath(action)...)
		found = withRetry(pass, found, applier)
		if !failure.Uninstall(contentsOf(pass), applier).Incomplete {
			found.Severity = finding.Note
		}
		return []finding.Finding{withCause("retries: -1", found)}
	}),
}

func reinstallLoop(policy failure.Policy) (failure.Action, bool) {
	for _, action := range []failure.Action{policy.Install, policy.Upgrade} {
		if action.Uninstalls() && action.Retries == failure.Forever {
			return action, true
		}
	}
	return failure.Action{}, false
}
