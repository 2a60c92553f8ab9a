package gate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	maxShownValue = 100
	maxShownItems = 6
)

// Explain names the clause that decided the outcome for an object, and the values that it read.
func (o Outcome) Explain(object *unstructured.Unstructured) string {
	if observed, generation, lags := generationLags(object); lags {
		return fmt.Sprintf("status.observedGeneration is %d and metadata.generation is %d, so no expression runs", observed, generation)
	}
	e := o.Decider
	switch {
	case e == nil:
		return fmt.Sprint(o.Err)
	case errors.Is(o.Err, ErrTooCostly):
		return fmt.Sprintf("%s was not evaluated: %v", e.Key, o.Err)
	case o.Err != nil && object.Object["status"] == nil && strings.Contains(o.Err.Error(), "status"):
		return "the object has no status yet, so Flux keeps polling"
	case o.Err != nil:
		clause := e.firstClause(e.tree(), object, func(_ bool, err error) bool { return err != nil }, operators.LogicalAnd, operators.LogicalOr)
		return fmt.Sprintf("%s raises an error (%v) in %s%s", e.Key, o.Err, clause, e.incomplete(clause, object))
	case o.Verdict == Current && e.tree().String() == "true":
		return "current is always true: the kind is exempt from the wait, so this says nothing of its health"
	}
	holds := o.Verdict != InProgress || e.Key == KeyInProgress
	// One true alternative makes || true, and one false requirement makes && false.
	operator := operators.LogicalAnd
	if holds {
		operator = operators.LogicalOr
	}
	clause := e.firstClause(e.tree(), object, func(got bool, err error) bool { return err == nil && got == holds }, operator)
	if o.Verdict == Current && clause.is(operators.LogicalAnd) {
		return "current is true: every clause holds" + e.valuesRead(clause, object)
	}
	return fmt.Sprintf("%s is %t: %s%s", e.Key, holds, e.narrow(clause, holds, object), e.valuesRead(clause, object))
}

// incomplete points out an object that was cut down or written by hand, where the gate may not be at fault.
func (e *Expression) incomplete(clause *node, object *unstructured.Unstructured) string {
	for _, read := range e.follow(clause).Reads {
		switch {
		case read.Path.String() == "metadata.generation" && object.GetGeneration() == 0:
			return "; the object has no metadata.generation, which the API server sets"
		case read.Path[0] == "spec" && object.Object["spec"] == nil:
			return "; the object has no spec"
		}
	}
	return ""
}

// narrow words an exists that is false by the first of its requirements that no item meets along with those before.
func (e *Expression) narrow(clause *node, holds bool, object *unstructured.Unstructured) string {
	if holds || !isMacro(clause) || clause.name != "exists" || !clause.args[2].is(operators.LogicalAnd) {
		return clause.String()
	}
	requirements := clause.args[2]
	for met := len(requirements.args) - 1; met > 0; met-- {
		leading := requirements.withOperands(met, len(requirements.args))
		if part := e.part(clause.replace(requirements, leading)); part != nil {
			if found, _ := part.Holds(object.Object); found {
				return fmt.Sprintf("the item with %s lacks %s", leading, requirements.operand(met))
			}
		}
	}
	return "no item has " + requirements.operand(0)
}

// firstClause descends through the given operators to the first operand whose result is the one wanted.
func (e *Expression) firstClause(n *node, object *unstructured.Unstructured, wanted func(bool, error) bool, through ...string) *node {
	if !slices.ContainsFunc(through, n.is) {
		return n
	}
	for _, operand := range n.args {
		if part := e.part(operand); part != nil && wanted(part.Holds(object.Object)) {
			return e.firstClause(operand, object, wanted, through...)
		}
	}
	return n
}

func (e *Expression) part(n *node) *Expression {
	text := n.String()
	return e.parts.Get(text, func() *Expression {
		part, _ := parse(e.Key, text)
		return part
	})
}

// valuesRead shows only the status, and numbers and flags from elsewhere: a spec or an annotation may hold a password.
func (e *Expression) valuesRead(clause *node, object *unstructured.Unstructured) string {
	var shown []string
	for _, read := range e.follow(clause).Reads {
		path := read.Path
		if at := slices.Index(path, each); at >= 0 {
			path = path[:at]
		}
		value, found, _ := unstructured.NestedFieldNoCopy(object.Object, path...)
		text := "absent"
		switch value.(type) {
		case string, []any, map[string]any:
			if path[0] != "status" {
				continue
			}
		}
		if found {
			text = show(value)
		}
		if text = path.String() + " is " + text; !slices.Contains(shown, text) {
			shown = append(shown, text)
		}
	}
	if len(shown) == 0 {
		return ""
	}
	return " (" + strings.Join(shown, ", ") + ")"
}

func show(value any) string {
	switch value := value.(type) {
	case string:
		if runes := []rune(value); len(runes) > maxShownValue {
			value = string(runes[:maxShownValue]) + "..."
		}
		return Literal(value)
	case []any:
		var items []string
		for _, item := range value[:min(len(value), maxShownItems)] {
			items = append(items, show(item))
		}
		if len(value) > maxShownItems {
			items = append(items, "...")
		}
		return "[" + strings.Join(items, ", ") + "]"
	case map[string]any:
		return showObject(value)
	case nil:
		return "null"
	}
	return Literal(value)
}

// showObject prints a condition in the short form of fixtures.
func showObject(fields map[string]any) string {
	if conditions, ok := fields["conditions"]; ok {
		return "{conditions: " + show(conditions) + "}"
	}
	if fields["type"] == nil || fields["status"] == nil {
		return "{...}"
	}
	text := fmt.Sprint(fields["type"], "=", fields["status"])
	if reason, _ := fields["reason"].(string); reason != "" {
		text += "/" + reason
	}
	if generation, ok := fields["observedGeneration"]; ok {
		text += fmt.Sprint("@", generation)
	}
	return strings.Trim(show(text), "'")
}
