package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// outcome is what an applier does when its wait fails: for awaited, or for its own objects if that is nil.
func (m *model) outcome(applier, awaited *fleet.Applier) Outcome {
	out := Outcome{ID: m.ids[applier], Events: []string{}, Deleted: []string{}, LosesData: []string{}}
	if !order.Waits(applier) {
		out.End = EndUnnoticed
		out.tell("It does not wait, so it turns Ready as soon as it is applied.")
		return out
	}
	if awaited == nil && m.skipsItsOnlyWork(applier) {
		out.End = EndUnnoticed
		out.tell("It does not wait for its Jobs, and has nothing else that can be unhealthy, so it turns Ready as soon as it is applied.")
		return out
	}
	wait := "It waits " + text.Duration(order.Timeout(applier, "install"))
	if awaited != nil {
		wait += " for " + m.ids[awaited]
	}
	out.tell("%s and fails; sooner if what it waits for reports failure.", wait)
	switch {
	case applier.Release != nil:
		m.tellRelease(applier, &out)
	case applier.Kind() == fleet.KindResourceSet.Kind:
		out.End = EndRetries
		out.tell("It keeps trying. A failed health check rolls nothing back.")
	default:
		out.End = EndRetries
		out.tell("It tries again every %s, without end. A failed health check rolls nothing back.", text.Duration(applier.Kustomization.GetRetryInterval()))
	}
	if awaited == nil {
		var step Step
		if m.readSignal(applier, &step); len(step.Ungated) > 0 {
			out.tell("No gate judges its %s: if the fault lies there, it may turn Ready instead, and hold nothing back.", strings.Join(step.Ungated, ", "))
		}
	}
	return out
}

// skipsItsOnlyWork recognises a release of Jobs that has disableWaitForJobs.
func (m *model) skipsItsOnlyWork(applier *fleet.Applier) bool {
	return applier.Release != nil && applier.Release.GetInstall().DisableWaitForJobs && applier.State == fleet.Resolved &&
		!slices.ContainsFunc(m.Index.Of(applier), func(item *contents.Item) bool {
			_, runsPods := item.PodSpec()
			return runsPods && (item.Kind != "Job" || item.IsHook()) || item.GroupKind == fleet.KindPVC || !fleet.BuiltIn(item.GroupKind)
		})
}

func (o *Outcome) tell(format string, args ...any) {
	o.Events = append(o.Events, fmt.Sprintf(format, args...))
}

func (m *model) tellRelease(applier *fleet.Applier, out *Outcome) {
	policy := failure.PolicyOf(applier.Release, m.graph.Controllers.RetryByDefault)
	install, upgrade := policy.Install, policy.Upgrade
	out.End = EndStalls
	uninstalls := install.Uninstalls()
	switch {
	case install.Retry && upgrade.Retry:
		out.End = EndRetries
		out.tell("After %s it retries as an upgrade, and then every %s without end. It never turns Stalled.",
			text.Duration(install.RetryInterval), text.Duration(upgrade.RetryInterval))
	case install.Retry:
		out.tell("After %s it retries as an upgrade, which fails under upgrade.remediation.", text.Duration(install.RetryInterval))
		switch uninstalls = upgrade.Uninstalls(); {
		case uninstalls && applier.Release.GetInstall().GetRemediation().GetRetries() < 0:
			out.End = EndReinstalls
			out.tell("It is uninstalled, and starts over.")
		case uninstalls:
			out.tell("It is uninstalled, and stalls with nothing installed once the install retries are spent.")
		case upgrade.RollsBack():
			out.tell("There is no good revision to roll back to, so it stalls (MissingRollbackTarget).")
		default:
			out.tell("It stalls (RetriesExceeded), with its objects in place.")
		}
	case install.Retries == failure.Forever:
		out.End = EndReinstalls
		out.tell("It is uninstalled and installed again after every attempt, without end.")
	default:
		if install.Retries > 0 {
			out.tell("It is uninstalled and installed again, for %d attempts in all.", install.Retries+1)
		}
		if install.RemediatesLast {
			out.tell("It is uninstalled, and stalls (RetriesExceeded) with nothing installed.")
		} else {
			out.tell("It stalls (RetriesExceeded) with its objects in place, and stays so even if they turn healthy.")
		}
	}
	if install.Retry {
		m.tellRetry(applier, out)
	}
	out.tell("If it fails in a later upgrade instead, %s.", laterUpgrade(policy))
	if !uninstalls {
		return
	}
	remediated := install
	if install.Retry {
		remediated = upgrade
	}
	deletion := failure.Remediate(m.Index, applier, remediated)
	out.DeletesUnknown = deletion.Incomplete
	for _, loss := range deletion.Losses {
		out.Deleted = append(out.Deleted, loss.String())
	}
	for _, loss := range deletion.Harmful() {
		out.LosesData = append(out.LosesData, loss.String())
	}
}

func laterUpgrade(policy failure.Policy) string {
	upgrade, text := policy.Upgrade, "it stalls"
	switch {
	case upgrade.Retry:
		text = "it retries without end"
	case upgrade.Uninstalls():
		text = "it is uninstalled"
	case upgrade.RollsBack():
		text = "it rolls back, which deletes the objects new in that revision"
	}
	if policy.CleanupOnFail {
		text += "; cleanupOnFail deletes what that attempt created, kept or not"
	}
	return text
}
