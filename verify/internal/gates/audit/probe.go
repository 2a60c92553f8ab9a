package audit

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// probeGenerated judges a gate on statuses made from its own expressions and the CRD.
// Nothing says that the operator writes them, so these are never errors.
func (a *Auditor) probeGenerated(ctx context.Context, g *gate.Gate) []*Issue {
	passing := a.findPassing(g.Expression(gate.KeyCurrent))
	if passing == nil {
		return nil
	}
	return []*Issue{a.probeHidden(ctx, g, passing), a.probeTransient(ctx, g, passing), a.probeStale(g, passing)}
}

// probeHidden looks for an earlier expression that raises an error where current would have passed.
func (a *Auditor) probeHidden(ctx context.Context, g *gate.Gate, passing *unstructured.Unstructured) *Issue {
	outcome := g.Evaluate(ctx, passing)
	if outcome.Verdict != gate.Unknown || outcome.Decider == nil {
		return nil
	}
	usage := outcome.Decider.Usage()
	for _, read := range usage.Reads {
		if read.Path[0] != "status" || isGuarded(usage, read.Path) || len(valuesAt(passing, read.Path)) > 0 || !a.mayBeAbsent(read.Path) {
			continue
		}
		return &Issue{Rule: ruleid.GateRaisesError, Severity: finding.Warning, Key: outcome.Decider.Key, Before: read.Before, Detail: Evidence(passing),
			Message: fmt.Sprintf("%s raises an error while the optional field %s is absent, and Flux tries it before current, so a healthy object can stay Unknown until the timeout", outcome.Decider.Key, read.Path),
			Fix:     fmt.Sprintf("Guard it: has(%s) && ...", read.Path)}
	}
	return nil
}

// mayBeAbsent reports a field that the CRD makes optional, other than those that a healthy object has in practice.
func (a *Auditor) mayBeAbsent(path gate.Path) bool {
	if slices.Contains(path, fieldpath.Each) || len(path) == 2 && slices.Contains([]string{"conditions", "phase", "state", "observedGeneration"}, path[1]) {
		return false
	}
	for end := 2; end <= len(path); end++ {
		parent, field := a.inCRD(path[:end-1]).Schema, a.inCRD(path[:end]).Schema
		if parent != nil && field != nil && field.Default == nil && !slices.Contains(parent.Required, path[end-1]) {
			return true
		}
	}
	return false
}

// probeTransient turns one thing in a passing status into its usual form for "not yet".
func (a *Auditor) probeTransient(ctx context.Context, g *gate.Gate, passing *unstructured.Unstructured) *Issue {
	failed := g.Expression(gate.KeyFailed)
	if failed == nil {
		return nil
	}
	try := func(object *unstructured.Unstructured, state string) *Issue {
		if g.Evaluate(ctx, object).Verdict != gate.Failed {
			return nil
		}
		return &Issue{Rule: ruleid.GateFailsEarly, Severity: finding.Warning, Key: gate.KeyFailed, Detail: Evidence(object),
			Message: fmt.Sprintf("failed is true for %s, which operators also write while an object is starting, and one such poll fails the wait", state),
			Fix:     "Fail only on the values or reasons that need a person, or leave failed out and rely on the timeout."}
	}
	// A gate that looks at reasons knows this operator better than a made-up reason does.
	knowsReasons := slices.ContainsFunc(readsOf(g.Expressions...), func(read gate.Read) bool { return read.Path[len(read.Path)-1] == "reason" })
	for _, item := range fieldpath.Values(passing.Object, "status.conditions[]") {
		if condition := catalogue.ConditionOf(item); condition.Status == "True" && !knowsReasons {
			starting := with(passing, fieldpath.Split("status.conditions[].status"), condition.Type, "False")
			starting = with(starting, fieldpath.Split("status.conditions[].reason"), condition.Type, "Progressing")
			if issue := try(starting, "any "+condition.Type+"=False"); issue != nil {
				return issue
			}
		}
	}
	for _, c := range failed.Usage().Comparisons {
		if c.Path[0] != "status" || slices.Contains(c.Path, fieldpath.Each) {
			continue
		}
		for _, value := range a.transientValues(g, c) {
			if issue := try(with(passing, c.Path, "", value), fmt.Sprintf("%s == %s", c.Path, gate.Literal(value))); issue != nil {
				return issue
			}
		}
	}
	return nil
}

func (a *Auditor) transientValues(g *gate.Gate, c gate.Comparison) (values []any) {
	if _, isFlag := c.Literal.(bool); isFlag {
		return []any{false}
	}
	allowed := Enum(a.inCRD(c.Path).Schema)
	for _, value := range allowed {
		if soundsTransient(value) {
			values = append(values, value)
		}
	}
	// With no enum, a gate that knows just one value fails on every other.
	for _, expression := range g.Expressions {
		if slices.ContainsFunc(expression.Usage().Comparisons, func(other gate.Comparison) bool {
			return slices.Equal(other.Path, c.Path) && other.Literal != c.Literal
		}) {
			return values
		}
	}
	if text, _ := c.Literal.(string); allowed == nil && text != "" {
		values = append(values, "Pending")
	}
	return values
}

// probeStale raises the generation under a passing status, where the CRD offers a way to notice.
func (a *Auditor) probeStale(g *gate.Gate, passing *unstructured.Unstructured) *Issue {
	pin := fieldpath.Split("status.conditions[].observedGeneration")
	if a.hasRootGeneration() || a.inCRD(pin).Schema == nil || a.NeverWritten(pin) || len(valuesAt(passing, pin)) == 0 {
		return nil
	}
	stale := with(passing, []string{"metadata", "generation"}, "", int64(2))
	if holds, _ := g.Expression(gate.KeyCurrent).Holds(stale.Object); !holds {
		return nil
	}
	return &Issue{Rule: ruleid.GatePassesEarly, Severity: finding.Warning, Key: gate.KeyCurrent, Detail: Evidence(stale),
		Message: "current is true for a stale status of an earlier generation, so an upgrade passes before the operator has seen it",
		Fix:     "Also require c.observedGeneration == metadata.generation of the condition, if the operator fills that field."}
}
