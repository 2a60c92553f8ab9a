package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

var readyExprInvalid = Rule{
	ID:       ruleid.ReadyExprInvalid,
	Severity: finding.Error,
	Summary:  "A readyExpr does not compile, or reads a field that does not exist",
	Explanation: "Unlike a gate, a `readyExpr` is type-checked: its variables are `self` and `dep`, and it must be of type bool, which a bare field is not. " +
		"Once the dependency exists, a fault stalls the object with InvalidCELExpression. A wrong field, or `'true'` for a condition's `'True'`, makes it wait for ever.\n\n" +
		"Correct the expression; write `dep.spec.suspend == true` in place of a bare field.",
	Check: func(pass *Pass) []finding.Finding {
		return append(eachReadyExpr(readyExprFault)(pass), invalidSetExpressions(pass)...)
	},
}

var readyExprPassesEarly = Rule{
	ID:       ruleid.ReadyExprPassesEarly,
	Harm:     finding.ReadyLies,
	Severity: finding.Warning,
	Summary:  "A readyExpr reads the dependency's status, and passes it before it is Ready",
	Explanation: "A `readyExpr` replaces Flux's own test, unless the feature gate AdditiveCELDependencyCheck is on. " +
		"One that looks only at a revision, or uses `filter(...).all(...)`, is true for a dependency that is still installing or has failed.\n\n" +
		"Require the Ready condition with `exists`, at the dependency's present generation.",
	Check: eachReadyExpr(func(pass *Pass, applier *fleet.Applier, dependency order.Dependency) *audit.Issue {
		// An expression that never mentions the status has a rule of its own.
		if !dependency.ChecksReady() || startGraph(pass).Controllers.AdditiveReadyExpr || dependency.Target == nil || dependency.Target.Object == nil {
			return nil
		}
		expression, fault := auditsOf(pass).CompileReady(dependency.ReadyExpr)
		if fault != nil || readyExprFault(pass, applier, dependency) != nil {
			return nil
		}
		return audit.ReadyPassesEarly(expression, applier.Object.Unstructured, dependency.Target.Object.Unstructured)
	}),
}

func eachReadyExpr(check func(*Pass, *fleet.Applier, order.Dependency) *audit.Issue) func(*Pass) []finding.Finding {
	return func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			for _, dependency := range startGraph(pass).Dependencies(applier) {
				if dependency.ReadyExpr == "" || applier.Object == nil {
					continue
				}
				if issue := check(pass, applier, dependency); issue != nil {
					found := aboutApplier(applier, issue.Message, issue.Fix, "spec", "dependsOn", dependency.Index, gate.KeyReadyExpr)
					found.Detail = issue.Detail
					findings = append(findings, withCause(dependency.ReadyExpr, found))
				}
			}
		}
		return findings
	}
}

func readyExprFault(pass *Pass, applier *fleet.Applier, dependency order.Dependency) *audit.Issue {
	expression, fault := auditsOf(pass).CompileReady(dependency.ReadyExpr)
	switch {
	case fault != nil && (fault.TooLong || fleet.HasPlaceholder(dependency.ReadyExpr)):
		pass.AddUnchecked(unchecked.ExpressionTooCostly, applier.ID(), "a readyExpr is too long to examine, or holds a variable whose value is not in Git", "Shorten it, or give the value with --var.")
		return nil
	case fault != nil:
		return &audit.Issue{Message: fault.Error(), Detail: fault.Excerpt,
			Fix: "Correct it: the variables are self and dep, and the whole must be a comparison; until then Flux stalls with InvalidCELExpression."}
	case applier.Object == nil || fleet.HasPlaceholder(dependency.ReadyExpr):
		return nil
	}
	return audit.ReadyFields(expression, audit.SchemaOf(auditsOf(pass).FluxCRD(applier.Kind()), applier.Object.GroupVersionKind().Version))
}
