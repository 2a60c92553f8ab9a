package rules

import (
	"maps"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// withGates mends a finding with the catalogue's gates or exemptions for one applier's items: by label, or else inline.
func withGates(pass *Pass, found finding.Finding, items ...*contents.Item) finding.Finding {
	applier := items[0].Applier
	if applier.Object == nil || applier.Release != nil && !startGraph(pass).HasPoller() {
		return found
	}
	var labels, entries []finding.Mend
	var unwatched []schema.GroupKind
	for _, item := range items {
		if item.Entry == nil || item.Entry.Check == nil {
			continue
		}
		entries = append(entries, applier.Object.Append(item.Entry.Check, "spec", "healthCheckExprs"))
		if labels = append(labels, entries[len(entries)-1]); item.Entry.Label != "" && item.Entry.Contract.Family == nil {
			labels[len(labels)-1] = labelMend(applier, item.Entry.Label, "healthCheckExprs", componentOf(pass, item.Entry))
		}
		if !startGraph(pass).Awaits(applier, item.Key) {
			unwatched = append(unwatched, item.GroupKind)
		}
	}
	if len(entries) == 0 {
		return found
	}
	waits := []finding.Mend{{}}
	if len(unwatched) > 0 {
		waits = waitMends(pass, applier, func(kind schema.GroupKind) bool { return slices.Contains(unwatched, kind) })
	}
	// A gate lets a release fail, so it brings RetryOnFailure. A component does that by itself.
	var retry finding.Mend
	if applier.Release != nil {
		retry = retryMend(pass, applier, false)
	}
	if !oncePerPass(pass, habitsOf).inline {
		found = found.MendedBy(finding.Together(labels...), waits[0], finding.Mend{Obstacle: retryObstacle(pass, applier)})
	}
	for _, wait := range waits {
		found = found.MendedBy(finding.Together(entries...), wait, retry)
	}
	return found
}

// waitMends are the ways, the best first, to make an applier wait for its objects of some kinds.
func waitMends(pass *Pass, applier *fleet.Applier, wanted func(schema.GroupKind) bool) []finding.Mend {
	if applier.Release != nil {
		return []finding.Mend{waitMend(pass, applier)}
	}
	objects := slices.DeleteFunc(slices.Clone(applier.Objects), func(object *fleet.Object) bool { return !wanted(object.Key().GroupKind) })
	if len(objects) == 0 {
		return []finding.Mend{waitMend(pass, applier)}
	}
	listed := watchMend(applier, objects...)
	// Flux ignores healthChecks beside wait.
	if slices.ContainsFunc(order.Checks(applier), func(key fleet.Key) bool { return !isApplied(pass, applier, key) }) {
		return []finding.Mend{listed, waitMend(pass, applier)}
	}
	return []finding.Mend{waitMend(pass, applier), listed}
}

func isApplied(pass *Pass, applier *fleet.Applier, key fleet.Key) bool {
	return slices.ContainsFunc(pass.Copies(key), func(object *fleet.Object) bool { return order.Within(object.Applier, applier) })
}

// waitMend makes an applier poll all that it applies.
func waitMend(pass *Pass, applier *fleet.Applier) finding.Mend {
	object := applier.Object
	if applier.Release == nil {
		return object.Alone(object.Set(true, "spec", "wait"), "spec", "wait")
	}
	var parts []finding.Mend
	for i, disabled := range []bool{applier.Release.GetInstall().DisableWait, applier.Release.GetUpgrade().DisableWait} {
		if path := []any{"spec", actions[i], "disableWait"}; disabled {
			parts = append(parts, object.Alone(object.Remove(path...), path...))
		}
	}
	if strategy := applier.Release.GetWaitStrategy(); startGraph(pass).HasPoller() &&
		(strategy == helmv2.WaitStrategyLegacy || strategy == "" && pass.FeatureGate(applier, fleet.UseHelm3Defaults)) {
		path := []any{"spec", "waitStrategy", "name"}
		parts = append(parts, object.Alone(object.Set(helmv2.WaitStrategyPoller, path...), path...))
	}
	return finding.Together(parts...)
}

// watchMend lists objects under a Kustomization's healthChecks.
func watchMend(applier *fleet.Applier, objects ...*fleet.Object) finding.Mend {
	var parts []finding.Mend
	for _, object := range objects {
		parts = append(parts, applier.Object.Append(meta.NamespacedObjectKindReference{
			APIVersion: object.GetAPIVersion(), Kind: object.GetKind(), Name: object.GetName(), Namespace: object.GetNamespace(),
		}, "spec", "healthChecks"))
	}
	return applier.Object.Alone(finding.Together(parts...), "spec", "healthChecks")
}

// switchedOn mends a finding about gates that never run.
func switchedOn(pass *Pass, found finding.Finding, applier *fleet.Applier) finding.Finding {
	var retry finding.Mend
	if applier.Release != nil {
		retry = retryMend(pass, applier, false)
	}
	for _, wait := range waitMends(pass, applier, func(kind schema.GroupKind) bool {
		check := applier.GateFor(kind)
		return check != nil && whyNeverRuns(pass, applier, *check) != nil
	}) {
		found = found.MendedBy(wait, retry)
	}
	return found
}

// moved mends a gate that stands on the parent of what applies its objects. The child gets the tested one.
func moved(pass *Pass, found finding.Finding, applier *fleet.Applier, idle idleGate) finding.Finding {
	at := []any{"spec", "healthCheckExprs", idle.index}
	removal := applier.Object.Alone(applier.Object.Remove(at...), at...)
	if idle.below.Applier.GateFor(idle.below.GroupKind) != nil {
		return found.MendedBy(removal)
	}
	for _, gated := range withGates(pass, finding.Finding{}, idle.below).Mends {
		found = found.MendedBy(removal, gated)
	}
	return found
}

// corrected mends a wrong gate: with the tested one, or else by undoing one of the two usual slips.
func corrected(found finding.Finding, issue audit.Issue, applier *fleet.Applier, index int, entry *catalogue.Entry) finding.Finding {
	object, check := applier.Object, applier.Gates()[index]
	at := func(key string) []any { return []any{"spec", "healthCheckExprs", index, key} }
	written := expressionsOf(check)
	if _, isExpression := written[issue.Key]; !isExpression {
		if key := text.OnlyNearest(issue.Key, slices.Sorted(maps.Keys(written))); key != "" && written[key] == "" {
			return found.MendedBy(object.Rename(key, at(issue.Key)...))
		}
		return found
	}
	if entry != nil && entry.Check != nil && !entry.Exempts() && !gate.Same(*entry.Check, check) {
		var parts []finding.Mend
		for _, key := range []string{gate.KeyCurrent, gate.KeyInProgress, gate.KeyFailed} {
			if tested := expressionsOf(*entry.Check)[key]; tested == "" {
				parts = append(parts, object.Remove(at(key)...))
			} else {
				parts = append(parts, object.Set(tested, at(key)...))
			}
		}
		return found.MendedBy(parts...)
	}
	switch required := gate.Requiring(check.Current); {
	case issue.Key == gate.KeyFailed && (issue.Rule == ruleid.GateFailsEarly || issue.Rule == ruleid.GateNeverFails):
		// Which reasons need a person is not known. Without failed, the timeout decides.
		return found.MendedBy(object.Remove(at(gate.KeyFailed)...))
	case issue.Rule == ruleid.GatePassesEarly && required != "":
		return found.MendedBy(object.Set(required, at(gate.KeyCurrent)...))
	}
	return found
}

func expressionsOf(check kustomize.CustomHealthCheck) map[string]string {
	return map[string]string{gate.KeyCurrent: check.Current, gate.KeyInProgress: check.InProgress, gate.KeyFailed: check.Failed}
}

// retargeted mends an entry of healthCheckExprs or healthChecks that names the wrong kind.
func retargeted(found finding.Finding, applier *fleet.Applier, entry []any, meant schema.GroupVersionKind) finding.Finding {
	return found.MendedBy(
		applier.Object.Set(meant.GroupVersion().String(), append(slices.Clip(entry), "apiVersion")...),
		applier.Object.Set(meant.Kind, append(slices.Clip(entry), "kind")...))
}
