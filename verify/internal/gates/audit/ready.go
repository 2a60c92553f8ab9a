package audit

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// ReadyFields returns the first field of a readyExpr that Flux's own kind lacks, or comparison that is never true. Schema is that kind's.
func ReadyFields(expression *gate.Expression, schema *Schema) *Issue {
	a, usage := New(Kind{Schema: schema}), expression.Usage()
	for _, read := range usage.Reads {
		if lookup := a.inCRD(read.Path[1:]); lookup.Missing != nil && (!isGuarded(usage, read.Path) || isTypo(lookup)) {
			lookup.Missing = slices.Concat(read.Path[:1], lookup.Missing)
			message, fix := describeMissing(lookup, "the kind's schema")
			return &Issue{Severity: finding.Error, Message: "readyExpr " + message + ", so the dependency is never ready", Fix: fix}
		}
	}
	for _, comparison := range usage.Comparisons {
		issue := a.checkTypes(comparison)
		if issue == nil {
			issue = a.checkValue(comparison, usage, gate.KeyCurrent)
		}
		if issue != nil && issue.Severity == finding.Error {
			issue.Message = "readyExpr " + issue.Message
			return issue
		}
	}
	return nil
}

// ReadyPassesEarly reports a readyExpr that reads the status and still passes a dependency that is not Ready.
func ReadyPassesEarly(expression *gate.Expression, self, dependency *unstructured.Unstructured) *Issue {
	issue := &Issue{Severity: finding.Warning,
		Fix: "Add `&& dep.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' && c.observedGeneration == dep.metadata.generation)`."}
	readsConditions := slices.ContainsFunc(expression.Usage().Reads, func(read gate.Read) bool {
		return len(read.Path) > 2 && read.Path[:3].String() == "dep.status.conditions"
	})
	if !readsConditions {
		issue.Message = "readyExpr replaces Flux's Ready check and never reads the dependency's conditions"
		return issue
	}
	for _, probe := range []struct{ conditionType, status, when string }{
		{"Ready", "False", "while the dependency has Ready=False"},
		{"Reconciling", "True", "while the dependency has no Ready condition yet"},
	} {
		dep := with(dependency, []string{"metadata", "generation"}, "", int64(1))
		dep.Object["status"] = map[string]any{"observedGeneration": int64(1), "conditions": []any{
			map[string]any{"type": probe.conditionType, "status": probe.status, "reason": "Progressing", "message": "", "observedGeneration": int64(1)},
		}}
		if holds, _ := expression.Holds(map[string]any{"self": self.Object, "dep": dep.Object}); holds {
			issue.Message, issue.Detail = "readyExpr replaces Flux's Ready check and is true "+probe.when, Evidence(dep)
			return issue
		}
	}
	return nil
}
