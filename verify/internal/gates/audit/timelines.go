package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// unseen returns the fields that the gate reads, that a real object may have and that no sample holds.
func (a *Auditor) unseen(g *gate.Gate) (paths []gate.Path) {
	for _, read := range readsOf(g.Expressions...) {
		ruledOut := a.NeverWritten(read.Path) || a.isConstant(read.Path) || a.inCRD(read.Path).Missing != nil
		if !ruledOut && !slices.ContainsFunc(a.Samples, func(sample catalogue.Sample) bool { return len(valuesAt(sample.Object, read.Path)) > 0 }) {
			paths = append(paths, read.Path)
		}
	}
	return paths
}

// judge gives the verdict on a sample, unless it hangs on an unseen field. See gate.Foresee.
func judge(ctx context.Context, g *gate.Gate, sample catalogue.Sample, unseen []gate.Path) (outcome gate.Outcome, decided, mayFail bool) {
	if len(unseen) == 0 {
		return g.Evaluate(ctx, sample.Object), true, false
	}
	return g.Foresee(sample.Object, func(path gate.Path) bool {
		return slices.ContainsFunc(unseen, func(other gate.Path) bool { return slices.Equal(path, other) })
	})
}

// asksForMore reports whether an expression wants a value that real objects may have, and the samples lack.
func (a *Auditor) asksForMore(expression *gate.Expression, samples []catalogue.Sample, static []Issue) bool {
	return slices.ContainsFunc(expression.Usage().Comparisons, func(c gate.Comparison) bool {
		if c.Literal == nil || c.Literal == "" || c.Literal == int64(0) || c.Operator == "!=" || a.NeverWritten(c.Path) ||
			slices.ContainsFunc(static, func(issue Issue) bool {
				return issue.certain && issue.Key == expression.Key && issue.Before == c.Before
			}) {
			return false
		}
		if _, key := conditionKey(c.Path); key == "status" {
			return false
		}
		if field, _ := a.field(c.Path); expression.Key == gate.KeyCurrent {
			if _, class, listed := field.Classify(c.Literal); listed && class != catalogue.Healthy && class != catalogue.Neutral {
				return false
			}
		}
		return !slices.ContainsFunc(samples, func(sample catalogue.Sample) bool { return slices.Contains(valuesAt(sample.Object, c.Path), c.Literal) })
	})
}

// probeTimelines judges a gate by the state of each sample, and not by the verdict of the catalogue's own gate.
func (a *Auditor) probeTimelines(ctx context.Context, g *gate.Gate, static []Issue, unseen []gate.Path) []*Issue {
	var passesEarly, failsEarly *Issue
	var healthy []catalogue.Sample
	var passes, fails bool
	for _, sample := range a.Samples {
		outcome, decided, mayFail := judge(ctx, g, sample, unseen)
		fails = fails || outcome.Verdict == gate.Failed || mayFail || !decided && g.Check.InProgress != ""
		if sample.State == catalogue.StateHealthy {
			healthy, passes = append(healthy, sample), passes || outcome.Verdict == gate.Current || !decided
		}
		if !decided || mayFail && sample.State == catalogue.StateFailed {
			continue
		}
		// Where the catalogue's gate does no better, the status cannot tell.
		if sample.Limit != "" || sample.Verdict == string(outcome.Verdict) && a.Gated {
			continue
		}
		switch {
		case outcome.Verdict == gate.Current && passesEarly == nil && a.mustWait(sample.State):
			passesEarly = a.onSample(ruleid.GatePassesEarly, sample, outcome, "current is true "+describe(sample)+", so Ready can lie")
			if sample.State == catalogue.StateEditUnseen && a.tracksConditions() {
				passesEarly.Fix = "Also require c.observedGeneration == metadata.generation of the condition."
			}
		case outcome.Verdict == gate.Failed && failsEarly == nil && sample.State != catalogue.StateFailed:
			failsEarly = a.onSample(ruleid.GateFailsEarly, sample, outcome, "failed is true "+describe(sample)+", and one such poll fails the wait")
		}
	}
	var neverPasses, neverFails *Issue
	if !passes && len(healthy) > 0 {
		neverPasses = a.neverPasses(ctx, g, healthy, static, unseen)
	}
	if failed := g.Expression(gate.KeyFailed); !fails && readsStatus(failed) && !a.asksForMore(failed, a.Samples, static) {
		neverFails = &Issue{Rule: ruleid.GateNeverFails, Severity: finding.Warning, Key: gate.KeyFailed, Fix: a.advice("Remove failed, or test a state that the operator does write."),
			Message: fmt.Sprintf("failed decides for none of the %d statuses known of %s, so a real failure ends only in the timeout", len(a.Samples), a.operator())}
	}
	return []*Issue{neverPasses, failsEarly, neverFails, passesEarly}
}

func (a *Auditor) neverPasses(ctx context.Context, g *gate.Gate, healthy []catalogue.Sample, static []Issue, unseen []gate.Path) *Issue {
	sample := healthy[0]
	outcome, _, _ := judge(ctx, g, sample, unseen)
	if outcome.Decider == nil || a.asksForMore(g.Expression(gate.KeyCurrent), healthy, static) {
		return nil
	}
	// A wrong name is the cause, and the sample is the evidence.
	for _, cause := range static {
		if cause.certain && cause.Key == outcome.Decider.Key {
			cause.Severity, cause.Detail = finding.Error, Evidence(sample.Object)
			cause.Message += fmt.Sprintf("; a healthy object is %s", outcome.Verdict)
			return &cause
		}
	}
	issue := a.onSample(ruleid.GateNeverPasses, sample, outcome, fmt.Sprintf("a healthy object is %s, because %s", outcome.Verdict, outcome.Explain(sample.Object)))
	if issue.Severity = finding.Error; outcome.Verdict == gate.Unknown {
		issue.Rule, issue.Fix = ruleid.GateRaisesError, a.advice("Guard the field with has() or orValue(); a healthy object does not have it.")
	}
	return issue
}

// mustWait leaves out the states in which passing is a matter of taste.
func (a *Auditor) mustWait(state catalogue.State) bool {
	states := []catalogue.State{catalogue.StateFirstStatus, catalogue.StateStarting, catalogue.StateFailed}
	if a.Gated {
		states = append(states, catalogue.StateEditUnseen, catalogue.StateRolling, catalogue.StateRetrying, catalogue.StateRecovering)
	}
	return slices.Contains(states, state)
}

func (a *Auditor) tracksConditions() bool {
	_, inConditions := a.Contract.TracksGeneration()
	return inConditions
}

func (a *Auditor) onSample(rule string, sample catalogue.Sample, outcome gate.Outcome, message string) *Issue {
	fix := "Tighten the expression so that it waits in the state shown."
	if rule == ruleid.GateNeverPasses {
		fix = "Make the gate pass the status shown."
	}
	return &Issue{Rule: rule, Severity: finding.Warning, Key: blamed(outcome), Message: message, Fix: a.advice(fix), Detail: Evidence(sample.Object)}
}

// advice adds the catalogue's own gate as the other way out.
func (a *Auditor) advice(fix string) string {
	if a.Component == "" {
		return fix
	}
	return fmt.Sprintf("%s Or use the tested gate, which `fluxgate explain %s` prints.", fix, a.Component)
}

func describe(sample catalogue.Sample) string {
	text := map[catalogue.State]string{
		catalogue.StateNoStatus:    "before the object has a status",
		catalogue.StateFirstStatus: "for the operator's first status",
		catalogue.StateStarting:    "while the object is still starting",
		catalogue.StateHealthy:     "for a healthy object",
		catalogue.StateEditUnseen:  "for the stale status that remains just after an edit",
		catalogue.StateRolling:     "while an edit is rolling out",
		catalogue.StateDegraded:    "while the object is degraded",
		catalogue.StateRetrying:    "during an error that the operator retries",
		catalogue.StateFailed:      "for an object that has failed",
		catalogue.StateRecovering:  "for the stale failure that remains just after a fix",
		catalogue.StatePaused:      "while the object is paused",
		catalogue.StateDeleting:    "while the object is being deleted",
	}[sample.State]
	if sample.Note != "" {
		text += " (" + sample.Note + ")"
	}
	return text
}
