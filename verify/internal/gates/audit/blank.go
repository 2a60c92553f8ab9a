package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// ProbeBlank runs a gate on statuses that say nothing yet. It must neither pass, nor fail, nor raise an error.
func (a *Auditor) ProbeBlank(ctx context.Context, g *gate.Gate) *Issue {
	var raises *Issue
	for _, blank := range a.blanks(g) {
		outcome := g.Evaluate(ctx, blank.object)
		issue := &Issue{Severity: finding.Warning, Key: blamed(outcome), Detail: Evidence(blank.object), Fix: a.advice(blank.fix)}
		switch {
		case outcome.Verdict == gate.Current && readsStatus(outcome.Decider):
			issue.Rule, issue.Message = ruleid.GatePassesEarly, fmt.Sprintf("current is true %s, so the object passes before its operator has said that it is ready", blank.when)
			return issue
		case outcome.Verdict == gate.Failed:
			issue.Rule, issue.Message = ruleid.GateFailsEarly, fmt.Sprintf("failed is true %s, so one poll of a new object can fail the wait", blank.when)
			issue.Fix = a.advice("Leave failed out, or use exists() and name the reasons that need a person; all() is true when nothing matches.")
			if len(valuesAt(blank.object, []string{"status", "conditions"})) == 0 {
				issue.Fix = a.advice("Fail only on the values that need a person, or leave failed out.")
			}
			return issue
		case outcome.Verdict == gate.Unknown && raises == nil && !a.statusHasDefault() && readsOnlyWhatItHas(outcome.Decider, blank.object):
			issue.Rule, issue.Severity = ruleid.GateRaisesError, finding.Note
			issue.Message = fmt.Sprintf("%s raises an error on a new object (%v), which is Unknown until the operator writes the field", issue.Key, outcome.Err)
			issue.Fix = "Guard the field, as in status.?conditions.orValue([]); an object with no status at all cannot be guarded, and Flux keeps polling."
			raises = issue
		}
	}
	return raises
}

// Blanks returns the objects that ProbeBlank tries.
func (a *Auditor) Blanks(g *gate.Gate) (objects []*unstructured.Unstructured) {
	for _, blank := range a.blanks(g) {
		objects = append(objects, blank.object)
	}
	return objects
}

type blank struct {
	object    *unstructured.Unstructured
	when, fix string
}

func (a *Auditor) blanks(g *gate.Gate) []blank {
	const useExists = "Require the condition with exists(c, c.type == ... && c.status == ...); all() is true when nothing matches."
	having := func(status map[string]any) *unstructured.Unstructured {
		object := map[string]any{"metadata": map[string]any{"name": "example", "generation": int64(1)}, "spec": map[string]any{}}
		if len(a.Samples) > 0 {
			object = maps.Clone(a.Samples[0].Object.Object)
		}
		object["status"] = status
		return &unstructured.Unstructured{Object: object}
	}
	blanks := []blank{{having(map[string]any{}), "for an empty status", "Require something that the operator writes only once it has decided."}}
	var lists []string
	for _, read := range readsOf(g.Expressions...) {
		if read.Use != gate.AsCollection || len(read.Path) != 2 || read.Path[0] != "status" || slices.Contains(lists, read.Path[1]) {
			continue
		}
		name := read.Path[1]
		lists = append(lists, name)
		if name == "conditions" {
			blanks = append(blanks, blank{having(map[string]any{name: []any{}}), "while no condition of the type that it looks for exists", useExists})
		} else if a.typeAt(read.Path) != typeObject {
			blanks = append(blanks, blank{having(map[string]any{name: []any{}}), fmt.Sprintf("while %s is empty", read.Path),
				fmt.Sprintf("Also require size(%s) > 0; all() is true of an empty list.", read.Path)})
		}
	}
	// The lists come first, since their fix is the more exact.
	return append(blanks[1:], blanks[0])
}

func (a *Auditor) statusHasDefault() bool {
	status := Follow(a.Schema, []string{"status"}).Schema
	return status != nil && status.Default != nil
}

func readsOf(expressions ...*gate.Expression) (reads []gate.Read) {
	for _, expression := range expressions {
		reads = append(reads, expression.Usage().Reads...)
	}
	return reads
}

func readsStatus(expression *gate.Expression) bool {
	return expression != nil && slices.ContainsFunc(readsOf(expression), func(read gate.Read) bool { return read.Path[0] == "status" })
}

// readsOnlyWhatItHas reports whether an error can be blamed on the status, and not on a spec that the probe lacks.
func readsOnlyWhatItHas(expression *gate.Expression, object *unstructured.Unstructured) bool {
	if !readsStatus(expression) {
		return false
	}
	usage := expression.Usage()
	return !slices.ContainsFunc(usage.Reads, func(read gate.Read) bool {
		return read.Path[0] != "status" && !isGuarded(usage, read.Path) && len(valuesAt(object, read.Path)) == 0
	})
}

func valuesAt(object *unstructured.Unstructured, path []string) []any {
	return fieldpath.ValuesAlong(object.Object, path)
}
