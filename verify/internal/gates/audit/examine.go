package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Report is what was found of one gate.
type Report struct {
	// Issues holds one issue at most, unless the gate was held to its own fixtures.
	Issues []Issue
	// Fixtures counts the samples that the gate ran against.
	Fixtures int
	// Unchecked says what could not be judged, and Remedy what would let it be.
	Unchecked, Remedy string
	UncheckedID       unchecked.ID
}

// Examine judges a gate that has no fixtures of its own, and reports its gravest fault.
func (a *Auditor) Examine(ctx context.Context, g *gate.Gate) Report {
	static := a.Static(g)
	slices.SortStableFunc(static, func(x, y Issue) int { return x.Severity.Rank() - y.Severity.Rank() })
	if len(static) > 0 && static[0].Severity == finding.Error {
		return Report{Issues: static[:1]}
	}
	if a.isTooCostly(ctx, g) {
		return Report{UncheckedID: unchecked.ExpressionTooCostly, Unchecked: fmt.Sprintf("the gate for %s was not evaluated: %v", gate.Name(g.Check), gate.ErrTooCostly), Remedy: "Simplify the expression."}
	}
	if !slices.ContainsFunc(g.Expressions, readsStatus) {
		return Report{Issues: first(a.probeConstant(g))}
	}

	var report Report
	var candidates []*Issue
	for i := range static {
		if static[i].Severity == finding.Warning {
			candidates = append(candidates, &static[i])
		}
	}
	candidates = append(candidates, a.ProbeBlank(ctx, g))
	unseen := a.unseen(g)
	if report.Fixtures = len(a.Samples); report.Fixtures > 0 {
		candidates = append(candidates, a.probeTimelines(ctx, g, static, unseen)...)
	}
	if len(a.Samples) == 0 || len(unseen) > 0 {
		candidates = append(candidates, a.probeGenerated(ctx, g)...)
		report.UncheckedID = unchecked.GateNotProved
		report.Unchecked, report.Remedy = a.whyUnchecked(g, unseen)
	}
	report.Issues = first(candidates...)
	return report
}

// first returns the gravest issue, the earliest among equals.
func first(candidates ...*Issue) []Issue {
	candidates = slices.DeleteFunc(candidates, func(issue *Issue) bool { return issue == nil })
	if len(candidates) == 0 {
		return nil
	}
	return []Issue{*slices.MinFunc(candidates, func(x, y *Issue) int { return x.Severity.Rank() - y.Severity.Rank() })}
}

func (a *Auditor) whyUnchecked(g *gate.Gate, unseen []gate.Path) (reason, remedy string) {
	switch name := gate.Name(g.Check); {
	case a.Schema != nil:
		return "", ""
	case len(a.Samples) > 0:
		return fmt.Sprintf("the gate for %s reads %s, which no fixture of that kind holds", name, unseen[0]), "Pass the CRD with --crds, or write fixtures for the gate."
	default:
		return fmt.Sprintf("the fields that the gate for %s reads have no CRD or fixtures to be checked against", name), "Pass the CRD with --crds, or write fixtures for the gate."
	}
}

// isTooCostly keeps the probes from running into the limit hundreds of times.
func (a *Auditor) isTooCostly(ctx context.Context, g *gate.Gate) bool {
	objects := a.Blanks(g)
	for _, sample := range a.Samples {
		objects = append(objects, sample.Object)
	}
	for _, object := range objects {
		if errors.Is(g.Evaluate(ctx, object).Err, gate.ErrTooCostly) {
			return true
		}
	}
	return false
}

// probeConstant reports an exemption that Flux's own comparison of generations can overrule.
func (a *Auditor) probeConstant(g *gate.Gate) *Issue {
	always, _ := g.Expression(gate.KeyCurrent).Holds(nil)
	switch {
	case len(readsOf(g.Expressions...)) > 0:
		return nil
	case !always:
		return &Issue{Rule: ruleid.GateNeverPasses, Severity: finding.Error, Key: gate.KeyCurrent,
			Message: "current reads nothing and is never true, so the wait always times out", Fix: "Test the status, or write true to exempt the kind."}
	case !a.hasRootGeneration():
		return nil
	}
	return &Issue{Rule: ruleid.GateGenerationDecides, Severity: finding.Note, Key: gate.KeyCurrent,
		Message: "current is always true, but Flux first compares status.observedGeneration with the generation; while they differ the object is InProgress and no expression runs",
		Fix:     "Do nothing if the operator keeps up. If its observedGeneration can lag for good, take the object out of the wait.",
		Detail:  "metadata: {generation: 2}\nstatus: {observedGeneration: 1}"}
}

func (a *Auditor) hasRootGeneration() bool {
	path := []string{"status", "observedGeneration"}
	if a.Contract != nil {
		atRoot, _ := a.Contract.TracksGeneration()
		return atRoot
	}
	return a.typeAt(path) == typeInteger
}
