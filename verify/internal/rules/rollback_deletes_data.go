package rules

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var rollbackDeletesData = Rule{
	ID:       ruleid.RollbackDeletesData,
	Harm:     finding.LosesData,
	Severity: finding.Warning,
	Summary:  "A failed upgrade deletes the volumes, databases or CRDs that it added",
	Explanation: "A rollback deletes every object that was new in the failed revision, unless it is marked `helm.sh/resource-policy: keep`. " +
		"`upgrade.cleanupOnFail` deletes what the attempt created even if it is marked, and acts under RetryOnFailure too. " +
		"An upgrade that adds a database and then times out on something else loses the database. Objects from earlier revisions stay.\n\n" +
		"Use RetryOnFailure on both actions, with `cleanupOnFail` off. " +
		"This is a note if only CRDs or Namespaces are at stake, since one that the upgrade added holds nothing yet.",
	Check: eachRelease(func(pass *Pass, applier *fleet.Applier, policy failure.Policy) []finding.Finding {
		// The uninstall is the graver finding, and its fix removes the rollback too.
		_, uninstalled := uninstallLosses(pass, applier, policy)
		var losses []failure.Loss
		var setting, fix string
		var path []any
		switch {
		case policy.CleanupOnFail:
			losses = failure.Cleanup(contentsOf(pass), applier).Harmful()
			setting, fix, path = "cleanupOnFail", "Remove `upgrade.cleanupOnFail`.", []any{"spec", "upgrade", "cleanupOnFail"}
			if policy.Upgrade.RollsBack() {
				fix += " " + retryAdvice(pass)
			}
		case policy.Upgrade.RollsBack() && len(uninstalled) == 0:
			losses = failure.Uninstall(contentsOf(pass), applier).Harmful()
			setting, fix, path = "the rollback", retryAdvice(pass), remediationPath(policy.Upgrade)
		}
		if len(losses) == 0 {
			return nil
		}
		found := aboutApplier(applier,
			fmt.Sprintf("after a failed upgrade, %s deletes whichever of these that upgrade added: %s", setting, firstFew(losses)), fix, path...)
		if !slices.ContainsFunc(losses, func(loss failure.Loss) bool { return loss.Harm == failure.TakesData }) {
			found.Severity = finding.Note
		}
		var cleanup finding.Mend
		if policy.CleanupOnFail {
			cleanup = applier.Object.Remove(path...)
		}
		if !policy.Upgrade.RollsBack() {
			return []finding.Finding{withCause(setting, found.MendedBy(cleanup))}
		}
		return []finding.Finding{withCause(setting, withRetry(pass, found, applier, cleanup))}
	}),
}
