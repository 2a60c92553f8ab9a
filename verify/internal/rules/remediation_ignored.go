package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var remediationIgnored = Rule{
	ID:       ruleid.RemediationIgnored,
	Harm:     finding.SlowDay,
	Severity: finding.Note,
	Summary:  "remediation.retries has no effect beside RetryOnFailure",
	Explanation: "Under RetryOnFailure there is no limit on attempts, no rollback and no uninstall, whatever `remediation` says. " +
		"A lasting failure is retried without end and never turns Stalled.\n\n" +
		"Remove the `remediation` block, and alert on `Ready=False` rather than on Stalled.",
	Check: eachRelease(func(_ *Pass, applier *fleet.Applier, policy failure.Policy) []finding.Finding {
		action := policy.Install
		if !action.Retry || applier.Release.GetInstall().GetRemediation().GetRetries() == 0 {
			if action = policy.Upgrade; !action.Retry || applier.Release.GetUpgrade().GetRemediation().GetRetries() == 0 {
				return nil
			}
		}
		return []finding.Finding{withCause("retries", aboutApplier(applier,
			action.Name+".remediation.retries has no effect beside RetryOnFailure: a lasting failure is retried without end and never turns Stalled",
			"Remove `remediation`, and alert on Ready=False.", "spec", action.Name, "remediation", "retries"))}
	}),
}
