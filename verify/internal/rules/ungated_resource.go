package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var ungatedResource = Rule{
	ID:       ruleid.UngatedResource,
	Harm:     finding.ReadyLies,
	Severity: finding.Warning,
	Summary:  "Ready turns true before a custom resource is usable",
	Explanation: "Without an expression, Flux passes a custom resource unless its status says otherwise in one of a few standard ways. " +
		"A new object has no status, so it passes on the first poll, before its operator has seen it. " +
		"The release or Kustomization turns Ready, and its dependants start against a database that is not there.\n\n" +
		"Add the gate that the finding names, or write a `healthCheckExprs` entry. A Kustomization also needs `wait: true`, or the object under `healthChecks`. " +
		"A post-install Job whose Role names the object counts as a gate.\n\n" +
		"This is a warning if something depends on that Ready, or if Ready waits for a kind with a contract that holds data or comes from a chart in the repo. " +
		"An ExternalSecret, a route or the like counts only if a dependant names it or what it makes. " +
		"Otherwise it is a note. Kinds that are only configuration are passed over.",
	Check: checkUngated,
}

func checkUngated(pass *Pass) (findings []finding.Finding) {
	relied := reliedOn(pass)
	type group struct{ grave, minor, misaimed []*contents.Item }
	groups := map[*fleet.Applier]group{}
	for _, resource := range customResources(pass) {
		applier, items := resource.Applier, groups[resource.Applier]
		switch {
		case resource.Coverage != readiness.Ungated && (resource.Coverage != readiness.Undescribed || !relied[applier]):
		case applier.Object == nil && !relied[applier]:
		case pass.Standalone && resource.Entry != nil && carriesLabel(applier, resource.Entry.Label):
			// The cluster that uses it may grant the label.
		case hasMisaimedGate(pass, resource.Item):
			items.misaimed = append(items.misaimed, resource.Item)
		case isCountedOn(pass, resource, relied[applier]):
			items.grave = append(items.grave, resource.Item)
		default:
			items.minor = append(items.minor, resource.Item)
		}
		groups[applier] = items
	}
	for _, applier := range pass.Appliers {
		items := groups[applier]
		if len(items.grave) > 0 {
			findings = append(findings, ungatedFinding(pass, items.grave))
		} else if len(items.minor) > 0 {
			found := ungatedFinding(pass, items.minor)
			found.Severity = finding.Note
			findings = append(findings, withCause("minor", found))
		}
		if len(items.misaimed) > 0 {
			found := ungatedFinding(pass, items.misaimed).Concerning("misaimed")
			for _, holder := range []*fleet.Applier{applier, cmp.Or(applier.Parent, applier)} {
				found.FollowsFrom = append(found.FollowsFrom, finding.Ref{Rule: ruleid.GateMatchesNothing, Object: holder.ID()},
					finding.Ref{Rule: ruleid.GateNeverRuns, Object: holder.ID()})
			}
			findings = append(findings, found)
		}
	}
	return findings
}

// isCountedOn reports whether someone is misled when the applier turns Ready before the resource is usable.
func isCountedOn(pass *Pass, resource readiness.Resource, relied bool) bool {
	applier, graph := resource.Applier, startGraph(pass)
	switch {
	case resource.Entry == nil:
		return relied && resource.Coverage == readiness.Ungated
	case resource.Entry.Contract.Auxiliary:
		return relied && slices.ContainsFunc(contentsOf(pass).Of(applier), func(item *contents.Item) bool {
			return item.GroupKind == resource.GroupKind && slices.ContainsFunc(referencesOf(pass).Users(item), func(use *refs.Link) bool {
				return graph.Before(order.Ready.At(applier), order.Started.At(use.Applier))
			})
		})
	case applier.Release != nil:
		return relied || order.WaitsForAll(applier) && (resource.Entry.Contract.DeletionLosesData || applier.Chart.Dir != "")
	}
	return relied || resource.Entry.Contract.DeletionLosesData && graph.Awaits(applier, resource.Key)
}

// ungatedFinding tells of one applier's ungated kinds together. The fix is for the first, and the detail for the rest.
func ungatedFinding(pass *Pass, items []*contents.Item) finding.Finding {
	known := slices.DeleteFunc(slices.Clone(items), func(item *contents.Item) bool { return item.Entry == nil })
	items = append(known, slices.DeleteFunc(slices.Clone(items), func(item *contents.Item) bool { return item.Entry != nil })...)
	applier := items[0].Applier
	message := fmt.Sprintf("%s turns Ready too early: it has no gate for %s", applier.Name(), firstFew(items))
	if len(known) == 0 {
		message = fmt.Sprintf("%s may turn Ready too early: an empty status passes, and it has no gate for %s", applier.Name(), firstFew(items))
	}
	found := withGates(pass, aboutHolder(applier, items[0], message, gateAdvice(pass, items[0]), "metadata", "name"), items...)
	var others []string
	for _, item := range known[min(1, len(known)):] {
		if item.Entry.Check != nil {
			others = append(others, fmt.Sprintf("%s: %s, from %s", item.Kind, item.Entry.Label, item.Entry.Dir))
		}
	}
	found.Detail, found.Cause = strings.Join(others, "\n"), "no contract"
	// Whether to gate the databases is one decision, and whether to gate the rest is another.
	if len(known) > 0 {
		found.Cause = fmt.Sprint("holds data: ", slices.ContainsFunc(known, func(item *contents.Item) bool { return item.Entry.Contract.DeletionLosesData }))
	}
	return found
}

// reliedOn returns the appliers on whose Ready something starts, directly or through a parent that waits.
func reliedOn(pass *Pass) map[*fleet.Applier]bool {
	graph, relied := startGraph(pass), map[*fleet.Applier]bool{}
	var follow func(event order.Event)
	follow = func(event order.Event) {
		for _, edge := range graph.Into(event) {
			if edge.From.Stage == order.Ready && !relied[edge.From.Applier] {
				relied[edge.From.Applier] = true
				follow(edge.From)
			}
		}
	}
	for _, applier := range pass.Appliers {
		follow(order.Started.At(applier))
	}
	return relied
}

// hasMisaimedGate reports whether a gate that matches nothing was meant for the item. That finding tells the cause.
func hasMisaimedGate(pass *Pass, item *contents.Item) bool {
	return slices.ContainsFunc(oncePerPass(pass, findIdleGates)[item.Applier], func(idle idleGate) bool {
		return idle.meant != nil && idle.meant.GroupKind == item.GroupKind
	}) || slices.ContainsFunc(oncePerPass(pass, findIdleGates)[item.Applier.Parent], func(idle idleGate) bool {
		return idle.below != nil && idle.below.GroupKind == item.GroupKind
	})
}

func gateAdvice(pass *Pass, item *contents.Item) string {
	graph, applier := startGraph(pass), item.Applier
	if applier.Release != nil && !graph.HasPoller() {
		return "List the object under healthChecks of a Kustomization, with an expression. A release takes gates only from Flux 2.8."
	}
	advice := "Add a healthCheckExprs entry for " + item.GroupKind.String() + " to " + applier.ID() + "."
	if item.Entry != nil && item.Entry.Check != nil {
		advice = componentAdvice(pass, applier, item.Entry)
	}
	switch {
	case graph.Awaits(applier, item.Key):
	case applier.Release == nil:
		advice += " Also set `wait: true`."
	case !order.WaitsForAll(applier):
		advice += " Also remove `install.disableWait`."
	default:
		advice += " Also set `waitStrategy.name: poller`."
	}
	return advice
}
