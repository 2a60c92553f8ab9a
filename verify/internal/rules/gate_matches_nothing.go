package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var gateMatchesNothing = Rule{
	ID:       ruleid.GateMatchesNothing,
	Harm:     finding.ReadyLies,
	Severity: finding.Warning,
	Summary:  "A gate's group and kind match no object that is waited on",
	Explanation: "Flux matches an entry by group and kind, case included, and an entry that matches nothing is no error. " +
		"A Kustomization with `wait: true` checks only what it applies itself: not what its releases render, not what operators create, and not what `healthChecks` lists.\n\n" +
		"Correct the group or kind, move the gate to whatever applies the object, or remove it. An exemption that matches nothing is a note.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		idle := oncePerPass(pass, findIdleGates)
		for _, applier := range pass.Appliers {
			for _, gate := range idle[applier] {
				if found, worthTelling := idleGateFinding(pass, applier, gate); worthTelling {
					findings = append(findings, found)
				}
			}
		}
		return findings
	},
}

// idleGate is an entry that matches none of its applier's objects.
type idleGate struct {
	index int
	kind  schema.GroupKind
	// meant is an ungated object of a kind spelt alike, and below one of the right kind in a child.
	meant, below *contents.Item
}

type idleGates map[*fleet.Applier][]idleGate

func findIdleGates(pass *Pass) idleGates {
	graph, index, idle := startGraph(pass), contentsOf(pass), idleGates{}
	for _, applier := range pass.Appliers {
		// Gates that never run at all have a rule of their own.
		if applier.State != fleet.Resolved || !graph.PollsAll(applier) || applier.Chart != nil && applier.Chart.ValuesIncomplete {
			continue
		}
		for i, gate := range applier.Gates() {
			kind := fleet.GateKind(gate)
			matches := func(other schema.GroupKind) bool {
				return other.Group == kind.Group && (kind.Kind == "" || other.Kind == kind.Kind)
			}
			if fleet.HasPlaceholder(kind.String()) || lacksGroup(gate) || slices.ContainsFunc(applier.Objects, func(object *fleet.Object) bool { return matches(object.Key().GroupKind) }) {
				continue
			}
			if isSpareMember(pass, applier, i) {
				continue
			}
			found := idleGate{index: i, kind: kind}
			for _, member := range graph.Family(applier) {
				for _, item := range index.Of(member) {
					switch {
					case found.below == nil && matches(item.GroupKind):
						found.below = item
					case found.meant == nil && member == applier && applier.GateFor(item.GroupKind) == nil && isSpeltLike(kind, item.GroupKind):
						found.meant = item
					}
				}
			}
			idle[applier] = append(idle[applier], found)
		}
	}
	return idle
}

func isSpeltLike(written, actual schema.GroupKind) bool {
	return strings.EqualFold(written.Kind, actual.Kind) ||
		written.Group == actual.Group && text.Nearest(written.Kind, []string{actual.Kind}) != ""
}

func idleGateFinding(pass *Pass, applier *fleet.Applier, idle idleGate) (finding.Finding, bool) {
	gate := applier.Gates()[idle.index]
	message := fmt.Sprintf("the gate for %s never runs: %s applies no object of that group and kind", strings.TrimPrefix(idle.kind.String(), "."), applier.Name())
	fix, path := "Remove the entry, or move it to whatever applies the object.", []any{"spec", "healthCheckExprs", idle.index, "kind"}
	entry := cmp.Or(familyOf(pass, gate), contentsOf(pass).Entry(idle.kind))
	misplaced, listed := false, -1
	if applier.Release == nil {
		listed = slices.IndexFunc(order.ListedChecks(applier), func(key fleet.Key) bool { return key.GroupKind == idle.kind })
	}
	var unlisting *finding.Mend
	switch {
	case idle.meant != nil:
		message += fmt.Sprintf(", but it does apply %s", idle.meant.GroupKind)
		fix = fmt.Sprintf("Write `apiVersion: %s` and `kind: %s`.", idle.meant.Object.GetAPIVersion(), idle.meant.Kind)
	case listed >= 0:
		message += ", and healthChecks is ignored beside `wait: true`"
		if fix, unlisting = ignoredCheckAdvice(pass, applier, listed); unlisting != nil {
			fix += " Remove this gate too."
		}
	case idle.below != nil:
		message += fmt.Sprintf("; %s comes from %s", idle.below, idle.below.Applier.ID())
		fix, misplaced = "Move the gate to "+idle.below.Applier.ID()+".", true
	case entry != nil && carriesLabel(applier, entry.Label):
		fix, path = "Remove the label "+entry.Label+".", []any{"metadata", "labels", entry.Label}
	case isBlanketGate(pass, applier, idle):
		return finding.Finding{}, false
	}
	found := byLine(aboutApplier(applier, message, fix, path...))
	if idle.meant != nil {
		found = retargeted(found, applier, path[:3], idle.meant.Object.GroupVersionKind())
	} else if misplaced {
		found = moved(pass, found, applier, idle)
	} else if unlisting != nil {
		found = found.MendedBy(*unlisting, applier.Object.Alone(applier.Object.Remove(path[:3]...), path[:3]...))
	}
	if readiness.IsExemption(&gate) && idle.meant == nil {
		found.Severity = finding.Note
	}
	return found, true
}

// isBlanketGate recognises a gate that one patch gives to many appliers, of which some have a use for it.
func isBlanketGate(pass *Pass, applier *fleet.Applier, idle idleGate) bool {
	if applier.Object == nil {
		return false
	}
	place := applier.Object.Source.Locate("spec", "healthCheckExprs", idle.index)
	for _, item := range contentsOf(pass).Items(idle.kind) {
		for i, gate := range item.Applier.Gates() {
			if fleet.GateKind(gate) == idle.kind && item.Applier.Object != nil {
				return item.Applier.Object.Source.Locate("spec", "healthCheckExprs", i) == place
			}
		}
	}
	return false
}
