package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var retryOneAction = Rule{
	ID:       ruleid.RetryOneAction,
	Harm:     finding.SlowDay,
	Severity: finding.Warning,
	Summary:  "RetryOnFailure is set for install or for upgrade, but not for both",
	Explanation: "The retry of a failed install is an upgrade, and the last attempted action selects the policy. " +
		"With the strategy on install only, the second failure falls under `upgrade.remediation`, and the release stalls or is uninstalled. " +
		"With it on upgrade only, the first failed install stalls or uninstalls the release.\n\n" +
		"Set `strategy.name: RetryOnFailure` on both actions.",
	Check: eachRelease(func(pass *Pass, applier *fleet.Applier, policy failure.Policy) []finding.Finding {
		if _, losses := uninstallLosses(pass, applier, policy); policy.Install.Retry == policy.Upgrade.Retry || len(losses) > 0 {
			return nil
		}
		set, unset := policy.Install, policy.Upgrade
		message := "RetryOnFailure is set for install only: the retry runs as an upgrade, and if that fails the release "
		if unset.Retry {
			set, unset = unset, set
			message = "RetryOnFailure is set for upgrade only: if the install fails the release "
		}
		if unset.Uninstalls() {
			message += "is uninstalled"
		} else {
			message += "stalls"
		}
		if path := []any{"spec", unset.Name, "strategy", "name"}; fieldpath.Text(applier.Object.Object, path...) != "" {
			// The line that wrote it last may be a patch, which undoes what a component has set.
			found := aboutApplier(applier, message,
				"Change this `"+unset.Name+".strategy.name` to RetryOnFailure, or remove it if it is a patch of a release that has it.", path...)
			return []finding.Finding{withCause(set.Name, withRetry(pass, found, applier))}
		}
		found := aboutApplier(applier, message, "Set `"+unset.Name+".strategy.name: RetryOnFailure` too.", "spec", set.Name, "strategy", "name")
		return []finding.Finding{byLine(withRetry(pass, found, applier))}
	}),
}
