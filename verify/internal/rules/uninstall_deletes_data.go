package rules

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

const useRetryOnFailure = "Set `strategy.name: RetryOnFailure` on install and upgrade, and remove `remediation`."

var uninstallDeletesData = Rule{
	ID:       ruleid.UninstallDeletesData,
	Harm:     finding.LosesData,
	Severity: finding.Error,
	Summary:  "A failed install or upgrade uninstalls a release that holds data",
	Explanation: "A wait that times out is a failure like any other. These settings answer it with an uninstall: " +
		"`install.remediation` with `retries` other than 0 or with `remediateLastFailure`, and the same under `upgrade.remediation` with `strategy: uninstall`. " +
		"`retries: -1` uninstalls between all attempts. Volume claims go, as do kinds whose contract says that deletion loses data, templated CRDs with all their objects, and child releases with all of theirs.\n\n" +
		"Use RetryOnFailure on both actions, which neither uninstalls nor rolls back. Its retry is an upgrade: where that harms the release, the fix says so. " +
		"Objects marked `helm.sh/resource-policy: keep` and CRDs in the `crds` directory survive, and are not counted. A hook that holds data counts if the next install makes it anew.\n\n" +
		"This is a warning when a first install would lose only CRDs or Namespaces, when the action does not wait, so that slowness cannot fail it, or when the objects are known only from a contract.",
	Check: eachRelease(func(pass *Pass, applier *fleet.Applier, policy failure.Policy) []finding.Finding {
		action, losses := uninstallLosses(pass, applier, policy)
		if len(losses) == 0 {
			return nil
		}
		message := fmt.Sprintf("a failed or slow %s uninstalls the release", action.Name)
		if action.Retries == failure.Forever {
			message += " after every attempt"
		}
		found := aboutApplier(applier, message+", which deletes "+firstFew(losses), retryAdvice(pass), remediationPath(action)...)
		waits := action.Name == "install" && !applier.Release.GetInstall().DisableWait || action.Name == "upgrade" && !applier.Release.GetUpgrade().DisableWait
		if !waits || !slices.ContainsFunc(losses, func(loss failure.Loss) bool {
			return loss.Object != nil && loss.Object.Uncertain == "" && (loss.Harm == failure.TakesData || action.Name == "upgrade")
		}) {
			found.Severity = finding.Warning
		}
		return []finding.Finding{withCause(action.Name, withRetry(pass, found, applier))}
	}),
}

// uninstallLosses returns the action whose failure uninstalls, and the harm in that. An upgrade has more to lose.
func uninstallLosses(pass *Pass, applier *fleet.Applier, policy failure.Policy) (failure.Action, []failure.Loss) {
	for _, action := range []failure.Action{policy.Upgrade, policy.Install} {
		if action.Uninstalls() {
			return action, failure.Remediate(contentsOf(pass), applier, action).Harmful()
		}
	}
	return failure.Action{}, nil
}

func remediationPath(action failure.Action) []any {
	if action.Retries == 0 {
		return []any{"spec", action.Name, "remediation", "remediateLastFailure"}
	}
	return []any{"spec", action.Name, "remediation", "retries"}
}

func hasRetryStrategy(pass *Pass) bool {
	return pass.FluxAtLeast(fleet.SinceRetryOnFailure)
}

func retryAdvice(pass *Pass) string {
	if hasRetryStrategy(pass) {
		return useRetryOnFailure
	}
	return "Remove `remediation`; from Flux 2.7, use `strategy.name: RetryOnFailure` on install and upgrade."
}
